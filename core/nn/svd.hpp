#pragma once

#include "nn/matrix.hpp"
#include "util/containers.hpp"
#include "util/task.hpp"

namespace weightlab {

// Up to kMaxFullSvdWidth columns, all singular values are computed; above it, the largest kTruncatedSvdRank.
inline constexpr int kMaxFullSvdWidth = 256;
inline constexpr int kTruncatedSvdRank = 64;

// A singular value decomposition without the left singular vectors, which follow from the matrix.
struct Svd {
  Numbers singularValues;  // in descending order
  Matrix rightVectors;     // one row per singular value; zero if the value is zero

  // Adds to `sum` the projection of `row` onto the right singular vectors [begin, end). With begin = 0, that is the
  // row of the best approximation of rank `end`.
  void addProjection(Float64x2* sum, const Float64x2* row, int begin, int end) const;
};

// The SVD of `rows`, which it overwrites. Unlike computeSvd(), it never squares the matrix, so small values are
// accurate.
Task orthogonalizeRows(Matrix& rows, Svd& svd, WorkBudget& budget);

Task computeSvd(const Matrix& matrix, Svd& svd, WorkBudget& budget);

// In nanoseconds.
double estimateSvdWork(double rowCount, int columnCount);

}  // namespace weightlab
