// With the QR decompositions B = Q_B · R_B and Aᵀ = Q_A · R_A, the product B · A has the singular values of the
// rank × rank matrix M = R_B · R_Aᵀ = U · Σ · Vᵀ. Its best approximation at rank k is
// (B · R_Aᵀ · V_k · Σ_k^-½) · (Σ_k^-½ · U_kᵀ · R_B · A), so neither Q is needed, and each R is accumulated panel by
// panel.
#include <algorithm>
#include <array>
#include <cmath>

#include "labs/weights/weight_job.hpp"
#include "nn/svd.hpp"

namespace weightlab::weights {
namespace {

constexpr int kPanelLength = 128;
constexpr int kPanelPairCount = kPanelLength / 2;
constexpr double kWorkPerProduct = 0.4;
// A direction this far below the largest is rounding noise, and is stored as zeros.
constexpr double kNegligibleShare = 1e-10;

// B or Aᵀ: one vector of `length` weights for each of `rank` directions.
struct Factor {
  const EncodedMatrix& matrix;
  bool isRowPerDirection;  // true for A
  int rank = isRowPerDirection ? matrix.rowCount : matrix.columnCount;
  int length = isRowPerDirection ? matrix.columnCount : matrix.rowCount;

  std::size_t getIndex(std::size_t direction, std::size_t position, std::size_t directionCount) const {
    return isRowPerDirection ? direction * length + position : position * directionCount + direction;
  }

  // Copies kPanelLength positions from `begin` into one row per direction, padded with zeros.
  void loadPanel(int begin, Matrix& panel) const {
    const int count = std::min(kPanelLength, length - begin);
    std::vector<float> line(isRowPerDirection ? count : rank);
    if (count < kPanelLength) panel = Matrix(rank, kPanelLength);
    for (int i = 0; i < (isRowPerDirection ? rank : count); ++i) {
      matrix.weights.decodeWeights(isRowPerDirection ? getIndex(i, begin, rank) : getIndex(0, begin + i, rank), line);
      for (int k = 0; k < countItems(line); ++k) (isRowPerDirection ? panel[i][k] : panel[k][i]) = line[k];
    }
  }
};

std::optional<NonFiniteWeight> findNonFiniteWeight(const EncodedMatrix& matrix) {
  std::vector<float> row(matrix.columnCount);
  for (std::size_t begin = 0; begin < matrix.weights.countWeights(); begin += row.size()) {
    matrix.weights.decodeWeights(begin, row);
    const std::size_t index = findLargestWeight(row);
    if (!std::isfinite(row[index])) return NonFiniteWeight{matrix.name, static_cast<double>(begin + index)};
  }
  return std::nullopt;
}

// Four accumulators, so that the latencies of their additions overlap.
double multiplyPanelRows(const Float64x2* a, const Float64x2* b) {
  std::array<Float64x2, 4> sums{};
  for (int j = 0; j < kPanelPairCount; j += 4) {
    sums[0] += a[j] * b[j];
    sums[1] += a[j + 1] * b[j + 1];
    sums[2] += a[j + 2] * b[j + 2];
    sums[3] += a[j + 3] * b[j + 3];
  }
  const Float64x2 sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  return sum[0] + sum[1];
}

void addPanelRow(Float64x2* sum, double factor, const Float64x2* row) {
  for (int j = 0; j < kPanelPairCount; j += 4) {
    sum[j] += factor * row[j];
    sum[j + 1] += factor * row[j + 1];
    sum[j + 2] += factor * row[j + 2];
    sum[j + 3] += factor * row[j + 3];
  }
}

// Updates the upper triangular `triangle` to the R of itself stacked on `panel`ᵀ, by Householder reflections.
void absorbPanel(Matrix& triangle, Matrix& panel) {
  const int rank = triangle.getRowCount();
  for (int i = 0; i < rank; ++i) {
    const Float64x2* tail = panel.getPairs(i);
    const double tailSquaredNorm = multiplyPanelRows(tail, tail);
    // Far below the square of any binary32 value. Such residues of a rank-deficient factor would overflow `inverse`.
    if (tailSquaredNorm < 1e-200) continue;
    const std::span<double> row = triangle[i];
    const double diagonal = -std::copysign(std::sqrt(row[i] * row[i] + tailSquaredNorm), row[i]);
    const double head = row[i] - diagonal;
    const double inverse = 1 / (diagonal * head);
    row[i] = diagonal;
    for (int k = i + 1; k < rank; ++k) {
      const double coefficient = (head * row[k] + multiplyPanelRows(tail, panel.getPairs(k))) * inverse;
      row[k] += coefficient * head;
      addPanelRow(panel.getPairs(k), coefficient, tail);
    }
  }
}

Task computeTriangle(const Factor& factor, Matrix& triangle, WorkBudget& budget) {
  triangle = Matrix(factor.rank, factor.rank);
  Matrix panel(factor.rank, kPanelLength);
  for (int begin = 0; begin < factor.length; begin += kPanelLength) {
    factor.loadPanel(begin, panel);
    absorbPanel(triangle, panel);
    co_await budget.consumeWork(kWorkPerProduct * kPanelLength * factor.rank * factor.rank);
  }
}

// The first `rowCount` rows of `left`, times `right` or its transpose.
Task multiplyMatrices(const Matrix& left, int rowCount, const Matrix& right, bool isTransposed, Matrix& product,
                      WorkBudget& budget) {
  const int size = right.getRowCount();
  product = Matrix(rowCount, size);
  for (int i = 0; i < rowCount; ++i) {
    for (int k = 0; k < size; ++k) {
      for (int j = 0; j < size; ++j) {
        product[i][isTransposed ? k : j] += left[i][isTransposed ? j : k] * right[k][j];
      }
    }
    co_await budget.consumeWork(1.0 * size * size);
  }
}

// A factor whose direction i is the combination of the directions of `factor` that row i of `mixture` gives.
Task mixDirections(const Factor& factor, const Matrix& mixture, EncodedMatrix& mixed, WorkBudget& budget) {
  const int mixedRank = mixture.getRowCount();
  std::vector<float> weights(static_cast<std::size_t>(mixedRank) * factor.length);
  Matrix panel(factor.rank, kPanelLength);
  for (int begin = 0; begin < factor.length; begin += kPanelLength) {
    factor.loadPanel(begin, panel);
    for (int i = 0; i < mixedRank; ++i) {
      std::array<Float64x2, kPanelPairCount> sum{};
      for (int k = 0; k < factor.rank; ++k) addPanelRow(sum.data(), mixture[i][k], panel.getPairs(k));
      for (int j = 0; j < std::min(kPanelLength, factor.length - begin); ++j) {
        weights[factor.getIndex(i, begin + j, mixedRank)] = static_cast<float>(sum[j / 2][j % 2]);
      }
    }
    co_await budget.consumeWork(kWorkPerProduct * kPanelLength * factor.rank * mixedRank);
  }
  mixed = {factor.matrix.name, factor.isRowPerDirection ? mixedRank : factor.length,
           factor.isRowPerDirection ? factor.length : mixedRank,
           EncodedWeights::encodeWeights(factor.matrix.weights.dtype, weights)};
}

}  // namespace

Task decomposeModule(const ModuleRequest& request, WeightJobResult& result, WorkBudget& budget) {
  result.nonFiniteWeight =
      findNonFiniteWeight(request.loraA).or_else([&] { return findNonFiniteWeight(request.loraB); });
  if (result.nonFiniteWeight) co_return;

  const Factor a{request.loraA, true};
  const Factor b{request.loraB, false};
  Matrix triangleA;
  Matrix triangleB;
  Matrix core;
  Svd svd;
  co_await computeTriangle(a, triangleA, budget);
  co_await computeTriangle(b, triangleB, budget);
  co_await multiplyMatrices(triangleB, a.rank, triangleA, true, core, budget);
  co_await orthogonalizeRows(core, svd, budget);
  result.singularValues = svd.singularValues;
  const int keptRank = request.truncatedRank;
  if (keptRank == 0) co_return;

  Matrix mixtureB;     // V_kᵀ · R_A
  Matrix leftVectors;  // Σ_k · U_kᵀ
  Matrix mixtureA;     // Σ_k · U_kᵀ · R_B
  co_await multiplyMatrices(svd.rightVectors, keptRank, triangleA, false, mixtureB, budget);
  co_await multiplyMatrices(mixtureB, keptRank, triangleB, true, leftVectors, budget);
  co_await multiplyMatrices(leftVectors, keptRank, triangleB, false, mixtureA, budget);
  for (int i = 0; i < keptRank; ++i) {
    const double value = svd.singularValues[i];
    const bool isKept = value > kNegligibleShare * svd.singularValues[0];
    const double factor = isKept ? std::sqrt(request.truncatedFactor / value) : 0;
    for (double& entry : mixtureB[i]) entry *= factor;
    for (double& entry : mixtureA[i]) entry *= isKept ? factor / value : 0;
  }
  result.matrices.resize(2);
  co_await mixDirections(a, mixtureA, result.matrices[0], budget);
  co_await mixDirections(b, mixtureB, result.matrices[1], budget);
}

double estimateModuleWork(double rank, double inputCount, double outputCount) {
  constexpr double kDecodingWork = 8;
  constexpr double kRotationWork = 8;  // per rank³, over all sweeps
  return (inputCount + outputCount) * rank * (kDecodingWork + kWorkPerProduct * rank) +
         kRotationWork * rank * rank * rank;
}

}  // namespace weightlab::weights
