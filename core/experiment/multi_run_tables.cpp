// Distributions of accuracy over runs, and paired comparisons of two series.
#include <algorithm>
#include <array>
#include <cmath>

#include "experiment/experiment.hpp"
#include "statistics/interval.hpp"

namespace weightlab {
namespace {

using namespace column;

enum class FindingId : std::uint8_t {
  tooFewRuns,
  widestSpread,
  ahead,
  noClearLead,
  withinTolerance,
  tooFewPairs,
  nothingToCompare,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{"tooFewRuns",      "widestSpread", "ahead",           "noClearLead",
                    "withinTolerance", "tooFewPairs",  "nothingToCompare"};
}

// Enough for a separate bin for each accuracy that is possible at the lessons' test set sizes.
constexpr int kBinCount = 150;

// compareA minus compareB for each run; kMissing if either diverged.
Numbers computeDifferences(const TableInputs& inputs) {
  const auto& config = inputs.getConfig<ExperimentConfig>();
  Numbers differences = inputs.scores->getAccuracies(config.compareA, config.measure);
  const Numbers subtrahends = inputs.scores->getAccuracies(config.compareB, config.measure);
  for (int run = 0; run < countItems(differences); ++run) differences[run] -= subtrahends[run];
  return differences;
}

// If the series are a product of formats and setups, the figure plots only the two compared setups.
bool isPlotted(const ExperimentConfig& config, const Series& series, Term measure) {
  const bool isCompared =
      series.getSetup() == config.compareA.getSetup() || series.getSetup() == config.compareB.getSetup();
  return measure == config.measure && (series.quantizer.empty() || isCompared);
}

// One element per non-empty bin.
struct Histogram {
  Numbers values;  // the accuracy of the bin's first run
  Numbers counts;
  Numbers exampleRuns;  // the index of the bin's first run

  Histogram(const Numbers& accuracies, double firstRun) {
    std::array<int, kBinCount + 1> binCounts{};
    std::array<int, kBinCount + 1> firstRunByBin{};
    for (int run = 0; run < countItems(accuracies); ++run) {
      if (std::isnan(accuracies[run])) continue;
      const auto bin = static_cast<int>(std::nearbyint(accuracies[run] * kBinCount));
      if (binCounts.at(bin)++ == 0) firstRunByBin[bin] = run;
    }
    for (int bin = 0; bin <= kBinCount; ++bin) {
      if (binCounts[bin] == 0) continue;
      values.push_back(accuracies[firstRunByBin[bin]]);
      counts.push_back(binCounts[bin]);
      exampleRuns.push_back(firstRun + firstRunByBin[bin]);
    }
  }
};

// Each run index is the lowest that qualifies, or kMissing.
struct Extrema {
  double min = kMissing;
  double max = kMissing;
  double worstRun = kMissing;
  double bestRun = kMissing;
  double divergedRun = kMissing;

  Extrema(const Numbers& accuracies, double firstRun) {
    for (int run = countItems(accuracies) - 1; run >= 0; --run) {
      const double accuracy = accuracies[run];
      if (std::isnan(accuracy)) {
        divergedRun = firstRun + run;
        continue;
      }
      min = std::fmin(min, accuracy);
      max = std::fmax(max, accuracy);
      if (accuracy == min) worstRun = firstRun + run;
      if (accuracy == max) bestRun = firstRun + run;
    }
  }
};

constexpr std::array kSeriesColumns{series("series", kKey), term("method", kNames<Method>, kOptional),
                                    count("rank", kOptional), text("quantizer", kOptional), count("bits", kOptional)};

void fillSeries(const TableInputs& inputs, Table& table) {
  for (const Series& series : inputs.layout.series) {
    if (series.method) {
      const Cell quantizer = series.quantizer.empty() ? Cell(Absent{}) : Cell(series.quantizer);
      table.addRow({series, series.method, series.rank, quantizer, Absent{}});
    } else {
      table.addRow({series, Absent{}, Absent{}, Absent{}, series.bits});
    }
  }
}

auto createDistributionColumns(const Lab& lab) {
  return std::array{series("series", kKey),
                    term("measure", lab.measures, kKey),
                    count("finished"),
                    count("diverged"),
                    accuracy("mean", kNullable),
                    bound("low"),
                    bound("high"),
                    accuracy("least", kNullable),
                    accuracy("most", kNullable),
                    id("worstRun", kNullable, kChartOnly),
                    id("bestRun", kNullable, kChartOnly),
                    id("divergedRun", kNullable, kChartOnly),
                    real("values", kList, kChartOnly),
                    count("counts", kList, kChartOnly),
                    id("examples", kList, kChartOnly),
                    flag("drawn", kChartOnly),
                    variation("varied", lab.variations)};
}

void fillDistribution(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<ExperimentConfig>();
  for (const Series& series : inputs.layout.series) {
    for (const Term measure : inputs.layout.measures) {
      const Numbers accuracies = inputs.scores->getAccuracies(series, measure);
      const MeanEstimator mean(accuracies);
      const Histogram histogram(accuracies, config.firstRun);
      const Extrema extrema(accuracies, config.firstRun);
      table.addRow({series, measure, mean.getCount(), mean.getMissingCount(), mean.getMean(), mean.getLowerBound(),
                    mean.getUpperBound(), extrema.min, extrema.max, extrema.worstRun, extrema.bestRun,
                    extrema.divergedRun, histogram.values, histogram.counts, histogram.exampleRuns,
                    isPlotted(config, series, measure), inputs.layout.variation});
    }
  }
}

void deriveDistributionFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  if (inputs.scores->getRunCount() < kMinRunsForInterval) {
    findings.push_back({.id = FindingId::tooFewRuns, .bound = kMinRunsForInterval});
    return;
  }
  const auto getSpread = [](const Row& row) {
    return row.getFlag("drawn") && row.getNumber("finished") > 0 ? row.getNumber("most") - row.getNumber("least") : 0;
  };
  const Row& widest = *std::ranges::max_element(table.rows, {}, getSpread);
  if (getSpread(widest) == 0) return;
  findings.push_back({.id = FindingId::widestSpread,
                      .series = widest.getSeries("series"),
                      .low = widest.getNumber("least"),
                      .high = widest.getNumber("most")});
}

auto createComparisonColumns(const Lab& lab) {
  return std::array{series("compareA", kKey),
                    series("compareB", kKey),
                    term("measure", lab.measures, kKey),
                    count("pairs"),
                    count("leftOut"),
                    real("mean", kNullable),
                    bound("low"),
                    bound("high"),
                    count("wins"),
                    count("ties"),
                    count("losses"),
                    variation("varied", lab.variations)};
}

// Empty if the layout has a single series.
void fillComparison(const TableInputs& inputs, Table& table) {
  if (inputs.layout.series.size() < 2) return;
  const auto& config = inputs.getConfig<ExperimentConfig>();
  const Numbers differences = computeDifferences(inputs);
  const MeanEstimator mean(differences, kDifferenceRange);
  const auto winCount = std::ranges::count_if(differences, [](double value) { return value > kTieTolerance; });
  const auto lossCount = std::ranges::count_if(differences, [](double value) { return value < -kTieTolerance; });
  table.addRow({config.compareA, config.compareB, config.measure, mean.getCount(), mean.getMissingCount(),
                mean.getMean(), mean.getLowerBound(), mean.getUpperBound(), winCount,
                mean.getCount() - winCount - lossCount, lossCount, inputs.layout.variation});
}

void deriveComparisonFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<ExperimentConfig>();
  if (config.compareA == config.compareB) {
    findings.push_back({.id = FindingId::nothingToCompare});
    return;
  }
  const Row& row = table.rows.front();
  const double pairCount = row.getNumber("pairs");
  if (pairCount < kMinRunsForInterval) {
    findings.push_back({.id = FindingId::tooFewPairs, .bound = kMinRunsForInterval, .count = pairCount});
    return;
  }
  const double low = row.getNumber("low");
  const double high = row.getNumber("high");
  // The numbers keep the table's sign, compareA minus compareB, whichever series is ahead.
  const bool isBAhead = high < 0;
  findings.push_back({.id = low > 0 || isBAhead ? FindingId::ahead : FindingId::noClearLead,
                      .series = isBAhead ? config.compareB : config.compareA,
                      .rival = isBAhead ? config.compareA : config.compareB,
                      .value = row.getNumber("mean"),
                      .low = low,
                      .high = high,
                      .count = pairCount});
  if (low >= -config.tolerance && high <= config.tolerance) {
    findings.push_back({.id = FindingId::withinTolerance, .bound = config.tolerance});
  }
}

auto createNarrowingColumns(const Lab& lab) {
  return std::array{count("runs", kKey), real("mean", kNullable), bound("low"), bound("high"),
                    variation("varied", lab.variations)};
}

// The comparison's confidence interval at geometrically increasing run counts.
void fillNarrowing(const TableInputs& inputs, Table& table) {
  if (inputs.layout.series.size() < 2) return;
  const Numbers differences = computeDifferences(inputs);
  MeanEstimator mean({}, kDifferenceRange);
  int nextRunCount = 2;
  for (int runCount = 1; runCount <= countItems(differences); ++runCount) {
    mean.addValue(differences[runCount - 1]);
    if (runCount < nextRunCount && runCount < countItems(differences)) continue;
    table.addRow({runCount, mean.getMean(), mean.getLowerBound(), mean.getUpperBound(), inputs.layout.variation});
    nextRunCount = runCount + 1 + runCount / 4;
  }
}

}  // namespace

void addMultiRunTables(Lab& lab) {
  using enum TableSource;
  lab.addTable("series", records, kSeriesColumns, fillSeries);
  lab.addTable("distribution", allRuns, createDistributionColumns(lab), fillDistribution,
               {.deriveFindings = deriveDistributionFindings, .isPerSeries = true});
  lab.addTable("comparison", allRuns, createComparisonColumns(lab), fillComparison,
               {.deriveFindings = deriveComparisonFindings});
  lab.addTable("narrowing", allRuns, createNarrowingColumns(lab), fillNarrowing);
  lab.addFindingIds(kNames<FindingId>);
}

}  // namespace weightlab
