#include "statistics/scores.hpp"

#include <cmath>
#include <cstdint>

#include "util/assertion.hpp"

namespace weightlab {
namespace {

// The accuracies that follow these are ordered by series, then by measure.
enum ScoreIndex : std::uint8_t { kVocabularySize, kBaselineAccuracy, kFirstAccuracy };

}  // namespace

void ScoreLayout::addSeries(const Series& newSeries) {
  if (!hasSeries(newSeries)) series.push_back(newSeries);
}

int ScoreLayout::countScoresPerRun() const { return kFirstAccuracy + countItems(series) * countItems(measures); }

int ScoreLayout::getScoreIndex(const Series& query, Term measure) const {
  const int seriesIndex = findIndex(series, query);
  const int measureIndex = findIndex(measures, measure);
  WEIGHTLAB_ASSERT(seriesIndex >= 0 && measureIndex >= 0, getName(query), measure.name);
  return kFirstAccuracy + seriesIndex * countItems(measures) + measureIndex;
}

RunScores::RunScores(const ScoreLayout& layout) : layout_(layout), values_(layout.countScoresPerRun(), kUnscored) {
  values_[kBaselineAccuracy] = 0;
}

void RunScores::selectSeries(const Strings& ids) {
  for (const Series& series : layout_.series) {
    if (std::ranges::contains(ids, getName(series))) continue;
    for (const Term measure : layout_.measures) setAccuracy(series, measure, kMissing);
  }
}

bool RunScores::needsScores(const Series& series) const {
  return values_[layout_.getScoreIndex(series, layout_.measures.front())] == kUnscored;
}

void RunScores::setVocabularySize(int size) { values_[kVocabularySize] = size; }
void RunScores::setBaselineAccuracy(double accuracy) { values_[kBaselineAccuracy] = accuracy; }

void RunScores::setAccuracy(const Series& series, Term measure, double accuracy) {
  WEIGHTLAB_ASSERT(std::isnan(accuracy) || (accuracy >= 0 && accuracy <= 1), accuracy);
  values_[layout_.getScoreIndex(series, measure)] = accuracy;
}

const Numbers& RunScores::getCompleteScores() const {
  const int unscoredIndex = findIndex(values_, kUnscored);
  WEIGHTLAB_ASSERT(unscoredIndex < 0, unscoredIndex);
  return values_;
}

ScoreMatrix::ScoreMatrix(const ScoreLayout& scoreLayout, std::span<const double> values)
    : layout(scoreLayout),
      values_(values.data(), countItems(values) / layout.countScoresPerRun(), layout.countScoresPerRun()) {
  WEIGHTLAB_ASSERT(!values.empty() && values.size() == values_.size(), values.size(), layout.countScoresPerRun());
}

int ScoreMatrix::getVocabularySize() const { return static_cast<int>(values_[0, int{kVocabularySize}]); }
Numbers ScoreMatrix::getBaselineAccuracies() const { return getColumn(kBaselineAccuracy); }

Numbers ScoreMatrix::getAccuracies(const Series& series, Term measure) const {
  return getColumn(layout.getScoreIndex(series, measure));
}

Numbers ScoreMatrix::getColumn(int scoreIndex) const {
  Numbers column(getRunCount());
  for (int run = 0; run < getRunCount(); ++run) column[run] = values_[run, scoreIndex];
  return column;
}

}  // namespace weightlab
