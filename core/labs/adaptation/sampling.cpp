#include "labs/adaptation/sampling.hpp"

#include <algorithm>

namespace weightlab::adaptation {
namespace {

constexpr double kSampledTokenCount = 180;
constexpr int kMinSampledPerUsage = 8;

}  // namespace

EmbeddingRows::EmbeddingRows(const TrainingPipeline& pipeline) {
  const int vocabularySize = pipeline.shape.vocabularySize;
  std::vector<int> domainMasks(vocabularySize);
  for (const Domain domain : {kField, kGeneral}) {
    for (const int index : pipeline.corpus.train[domain]) {
      for (const int tokenId : pipeline.getExampleSet().examples[index].tokenIds) domainMasks[tokenId] |= 1 << domain;
    }
  }
  constexpr std::array kUsageByMask{kUnused, kFieldOnly, kGeneralOnly, kBothDomains};
  for (int tokenId = 0; tokenId < vocabularySize; ++tokenId)
    byUsage[kUsageByMask[domainMasks[tokenId]]].push_back(tokenId);
  for (const TokenUsage usage : listEnumerators<TokenUsage>()) {
    const auto quota = static_cast<int>(kSampledTokenCount * countItems(byUsage[usage]) / std::max(vocabularySize, 1));
    sampledByUsage[usage] = sampleEvenly(byUsage[usage], std::max(kMinSampledPerUsage, quota));
    sampled.append_range(sampledByUsage[usage]);
  }
}

Indices sampleIndices(int count, int maxCount) { return sampleEvenly(createIndices(count), maxCount); }

void appendSubmatrix(Numbers& values, const Matrix& matrix, const Indices& rows, const Indices& columns) {
  for (const int row : rows) {
    for (const int column : columns) values.push_back(matrix[row][column]);
  }
}

}  // namespace weightlab::adaptation
