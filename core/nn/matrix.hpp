#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace weightlab {

// A pair of doubles: one SIMD register in WebAssembly.
using Float64x2 = double __attribute__((vector_size(16)));

constexpr int countPairs(int columnCount) { return (columnCount + 1) / 2; }

// Row-major, and zero-padded to an even number of rows and of columns.
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rowCount, int columnCount)
      : rowCount_(rowCount),
        columnCount_(columnCount),
        pairs_(static_cast<std::size_t>(rowCount + rowCount % 2) * countPairs(columnCount)) {}

  int getRowCount() const { return rowCount_; }
  int getColumnCount() const { return columnCount_; }

  Float64x2* getPairs(int row = 0) { return pairs_.data() + getRowOffset(row); }
  const Float64x2* getPairs(int row = 0) const { return pairs_.data() + getRowOffset(row); }

  std::span<double> operator[](int row) { return {reinterpret_cast<double*>(getPairs(row)), getRowLength()}; }
  std::span<const double> operator[](int row) const {
    return {reinterpret_cast<const double*>(getPairs(row)), getRowLength()};
  }

 private:
  std::size_t getRowLength() const { return static_cast<std::size_t>(columnCount_); }
  std::size_t getRowOffset(int row) const { return static_cast<std::size_t>(row) * countPairs(columnCount_); }

  int rowCount_ = 0;
  int columnCount_ = 0;
  std::vector<Float64x2> pairs_;
};

}  // namespace weightlab
