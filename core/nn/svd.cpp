// One-sided Jacobi rotations make the rows of AᵀA orthogonal. They are then A's right singular vectors, scaled by the
// squared singular values. A wide matrix uses subspace iteration, with the same rotations on kSubspaceSize rows.
// Squaring halves the precision of the smallest values: they are accurate to about 1e-7 of the largest.
#include "nn/svd.hpp"

#include <algorithm>
#include <cmath>

#include "util/random.hpp"

namespace weightlab {
namespace {

constexpr int kSubspaceSize = 2 * kTruncatedSvdRank;  // oversampling accelerates convergence
constexpr int kIterationCount = 5;
constexpr int kMaxSweeps = 40;
constexpr int kTypicalSweepCount = 10;
constexpr double kCosineTolerance = 1e-12;
constexpr double kZeroRowShare = 1e-30;  // of the sum of all squared row norms

double computeDotProduct(const Float64x2* a, const Float64x2* b, int columnCount) {
  Float64x2 sum{};
  for (int j = 0; j < countPairs(columnCount); ++j) sum += a[j] * b[j];
  return sum[0] + sum[1];
}

void addScaled(Float64x2* sum, double factor, const Float64x2* values, int columnCount) {
  for (int j = 0; j < countPairs(columnCount); ++j) sum[j] += factor * values[j];
}

// Returns false if `a` and `b` were already orthogonal.
bool applyJacobiRotation(Float64x2* a, Float64x2* b, int columnCount, double zeroThreshold) {
  // One loop for three dot products, so that the latencies of their additions overlap.
  Float64x2 aaLanes{};
  Float64x2 bbLanes{};
  Float64x2 abLanes{};
  for (int j = 0; j < countPairs(columnCount); ++j) {
    aaLanes += a[j] * a[j];
    bbLanes += b[j] * b[j];
    abLanes += a[j] * b[j];
  }
  const double aa = aaLanes[0] + aaLanes[1];
  const double bb = bbLanes[0] + bbLanes[1];
  const double ab = abLanes[0] + abLanes[1];
  if (aa <= zeroThreshold || bb <= zeroThreshold) return false;
  if (std::fabs(ab) <= kCosineTolerance * std::sqrt(aa) * std::sqrt(bb)) return false;
  const double ratio = (bb - aa) / (2 * ab);
  const double tangent = std::copysign(1.0, ratio) / (std::fabs(ratio) + std::sqrt(1 + ratio * ratio));
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  for (int j = 0; j < countPairs(columnCount); ++j) {
    const Float64x2 original = a[j];
    a[j] = cosine * (original - tangent * b[j]);
    b[j] = cosine * (b[j] + tangent * original);
  }
  return true;
}

}  // namespace

void Svd::addProjection(Float64x2* sum, const Float64x2* row, int begin, int end) const {
  const int columnCount = rightVectors.getColumnCount();
  for (int i = begin; i < std::min(end, countItems(singularValues)); ++i) {
    addScaled(sum, computeDotProduct(row, rightVectors.getPairs(i), columnCount), rightVectors.getPairs(i),
              columnCount);
  }
}

Task orthogonalizeRows(Matrix& rows, Svd& svd, WorkBudget& budget) {
  const int vectorCount = rows.getRowCount();
  const int columnCount = rows.getColumnCount();
  double zeroThreshold = 0;
  for (int i = 0; i < vectorCount; ++i)
    zeroThreshold += kZeroRowShare * computeDotProduct(rows.getPairs(i), rows.getPairs(i), columnCount);
  bool hasRotated = true;
  for (int sweep = 0; hasRotated && sweep < kMaxSweeps; ++sweep) {
    hasRotated = false;
    for (int i = 0; i < vectorCount; ++i) {
      for (int k = 0; k < i; ++k)
        hasRotated |= applyJacobiRotation(rows.getPairs(k), rows.getPairs(i), columnCount, zeroThreshold);
      co_await budget.consumeWork(3.0 * i * columnCount);
    }
  }

  Numbers squaredNorms(vectorCount);
  for (int i = 0; i < vectorCount; ++i)
    squaredNorms[i] = computeDotProduct(rows.getPairs(i), rows.getPairs(i), columnCount);
  svd = {{}, Matrix(vectorCount, columnCount)};
  for (const int i : sortIndicesDescending(squaredNorms)) {
    const double norm = squaredNorms[i] > zeroThreshold ? std::sqrt(squaredNorms[i]) : 0;
    if (norm > 0)
      addScaled(svd.rightVectors.getPairs(countItems(svd.singularValues)), 1 / norm, rows.getPairs(i), columnCount);
    svd.singularValues.push_back(norm);
  }
}

Task computeSvd(const Matrix& matrix, Svd& svd, WorkBudget& budget) {
  const int columnCount = matrix.getColumnCount();
  const bool isFull = columnCount <= kMaxFullSvdWidth;
  const int vectorCount = isFull ? columnCount : kSubspaceSize;
  RandomGenerator generator(0);
  svd.rightVectors = Matrix(isFull ? 0 : vectorCount, columnCount);
  for (int i = 0; i < svd.rightVectors.getRowCount(); ++i) {
    for (double& entry : svd.rightVectors[i]) entry = generator.nextUniform() - 0.5;
  }

  for (int iteration = 0; iteration < (isFull ? 1 : kIterationCount); ++iteration) {
    Matrix product(vectorCount, columnCount);  // rightVectors · AᵀA, or AᵀA for a full SVD
    for (int row = 0; row < matrix.getRowCount(); ++row) {
      const Float64x2* values = matrix.getPairs(row);
      if (computeDotProduct(values, values, columnCount) == 0) continue;
      for (int i = 0; i < vectorCount; ++i) {
        const double coefficient =
            isFull ? matrix[row][i] : computeDotProduct(values, svd.rightVectors.getPairs(i), columnCount);
        addScaled(product.getPairs(i), coefficient, values, columnCount);
      }
      co_await budget.consumeWork(1.0 * vectorCount * columnCount);
    }
    co_await orthogonalizeRows(product, svd, budget);
  }
  svd.singularValues.resize(std::min(matrix.getRowCount(), isFull ? vectorCount : kTruncatedSvdRank));
  for (double& value : svd.singularValues) value = std::sqrt(value);
}

double estimateSvdWork(double rowCount, int columnCount) {
  const bool isFull = columnCount <= kMaxFullSvdWidth;
  const double vectorCount = isFull ? columnCount : kSubspaceSize;
  return (isFull ? 1 : kIterationCount) * vectorCount * columnCount *
         (rowCount + 1.5 * kTypicalSweepCount * vectorCount);
}

}  // namespace weightlab
