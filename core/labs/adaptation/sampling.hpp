#pragma once

#include <array>
#include <cstdint>

#include "training/training_pipeline.hpp"

// Downsampling of weight matrices for heat maps. All tables sample the same rows and columns, so their figures align.
namespace weightlab::adaptation {

inline constexpr int kMaxSampledUnits = 24;

// The domains whose training examples contain a token. Unscoped, because it indexes arrays.
enum TokenUsage : std::uint8_t { kGeneralOnly, kBothDomains, kFieldOnly, kUnused };
constexpr auto getEnumNames(TokenUsage) { return std::array{"general", "both", "field", "unused"}; }

struct EmbeddingRows {
  explicit EmbeddingRows(const TrainingPipeline& pipeline);

  std::array<Indices, kNames<TokenUsage>.size()> byUsage;
  std::array<Indices, kNames<TokenUsage>.size()> sampledByUsage;
  Indices sampled;  // the concatenation of `sampledByUsage`
};

// At most `maxCount` evenly spaced indices in [0, count).
Indices sampleIndices(int count, int maxCount = kMaxSampledUnits);

// Appends the submatrix to `values` in row-major order.
void appendSubmatrix(Numbers& values, const Matrix& matrix, const Indices& rows, const Indices& columns);

}  // namespace weightlab::adaptation
