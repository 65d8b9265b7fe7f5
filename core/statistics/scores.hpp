#pragma once

#include <mdspan>
#include <span>
#include <vector>

#include "schema/series.hpp"

namespace weightlab {

// What a lab scores in each run: every series on every measure.
struct ScoreLayout {
  std::vector<Series> series;  // distinct
  std::vector<Term> measures;  // what an accuracy is measured on, such as a domain or a task
  Term variation;              // what is resampled between runs, and so what a confidence interval covers

  void addSeries(const Series& newSeries);
  bool hasSeries(const Series& query) const { return std::ranges::contains(series, query); }

  int countScoresPerRun() const;
  // The index of a score within one run's scores.
  int getScoreIndex(const Series& query, Term measure) const;
};

inline constexpr double kUnscored = -1;

// One run's scores, as the flat array that is passed between threads.
class RunScores {
 public:
  explicit RunScores(const ScoreLayout& layout);

  // Sets the scores of all other series to kMissing, so that a run need not compute them.
  void selectSeries(const Strings& ids);
  bool needsScores(const Series& series) const;

  void setVocabularySize(int size);
  // The accuracy of the majority-class baseline. Optional.
  void setBaselineAccuracy(double accuracy);
  // `accuracy` is kMissing if the run diverged.
  void setAccuracy(const Series& series, Term measure, double accuracy);

  // Asserts that every score has been set.
  const Numbers& getCompleteScores() const;
  // Scores that have not been set are kUnscored.
  const Numbers& getPartialScores() const { return values_; }

 private:
  const ScoreLayout& layout_;
  Numbers values_;
};

// A view of the scores of completed runs, with one row per run.
class ScoreMatrix {
 public:
  ScoreMatrix(const ScoreLayout& scoreLayout, std::span<const double> values);

  int getRunCount() const { return static_cast<int>(values_.extent(0)); }
  // Of the first run.
  int getVocabularySize() const;

  // Both return one value per run.
  Numbers getBaselineAccuracies() const;
  Numbers getAccuracies(const Series& series, Term measure) const;

  const ScoreLayout& layout;

 private:
  Numbers getColumn(int scoreIndex) const;

  std::mdspan<const double, std::dextents<int, 2>> values_;
};

// Accuracies are ratios of counts, so two that differ by less than this are equal up to rounding error.
inline constexpr double kTieTolerance = 1e-12;

}  // namespace weightlab
