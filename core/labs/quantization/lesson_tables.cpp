// The lesson's tables, their summary over all runs, and hypothesis tests of the lesson's claims.
#include <cstdint>

#include "labs/quantization/findings.hpp"
#include "statistics/claims.hpp"
#include "statistics/interval.hpp"

namespace weightlab::quantization {
namespace {

using namespace column;

constexpr Column kTask = term("task", kNames<ClassificationTask>, kKey);

constexpr std::array kLevelColumns{kBits,
                                   step("step"),
                                   count("weightBits", Column::Role::bitCount),
                                   count("concurrent"),
                                   accuracy("topic"),
                                   accuracy("team"),
                                   accuracy("urgency")};

void fillLevels(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  for (const int bits : config.bitWidths) {
    const UniformGrid grid = config.createGrid(bits);
    const auto [topic, team, urgency] = inputs.getRun<QuantizationRun>().computeAccuracies(grid);
    table.addRow({bits, grid.step, config.countWeightBits(bits), config.countConcurrentRequests(bits, config.stateBits),
                  topic, team, urgency});
  }
}

constexpr std::array kMemoryColumns{kBits,
                                    real("weightGigabytes"),
                                    real("budgetGigabytes"),
                                    flag("fits"),
                                    count("stateBits"),
                                    count("realistic"),
                                    count("asInLesson"),
                                    count("concurrent", kChartOnly)};

void fillMemory(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const auto budgetBits = static_cast<double>(config.budgetBits);
  // The lesson stores a request's state at the weights' bit width, whereas real servers use 16 bits by default.
  const int realisticStateBits = config.stateBits > 0 ? config.stateBits : 16;
  for (const int bits : config.bitWidths) {
    const double weightBits = config.countWeightBits(bits);
    table.addRow({bits, weightBits / kBitsPerGigabyte, budgetBits / kBitsPerGigabyte, weightBits <= budgetBits,
                  realisticStateBits, config.countConcurrentRequests(bits, realisticStateBits),
                  config.countConcurrentRequests(bits, 0), config.countConcurrentRequests(bits, config.stateBits)});
  }
}

constexpr std::array kMarginColumns{kTask, real("mean"), real("fragile", Column::ListAxis::marginLevel)};

void fillMargins(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const auto& run = inputs.getRun<QuantizationRun>();
  for (const ClassificationTask task : kTasks) {
    double marginSum = 0;
    Numbers fragileShares(config.marginBitWidths.size());
    for (const QuantizationRun::Request& request : run.distinctRequests) {
      const double margin = computeMargin(request, task, config);
      marginSum += margin * request.copyCount;
      for (int i = 0; i < countItems(fragileShares); ++i) {
        if (margin < config.createGrid(config.marginBitWidths[i]).step) fragileShares[i] += request.copyCount;
      }
    }
    for (double& share : fragileShares) share /= run.requestCount;
    table.addRow({task, marginSum / run.requestCount, fragileShares});
  }
}

constexpr std::array kCollapseColumns{kBits, count("rows"), count("distinct"), count("erased")};

void fillCollapse(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const auto& run = inputs.getRun<QuantizationRun>();
  for (const int bits : config.collapseBitWidths) {
    const UniformGrid grid = config.createGrid(bits);
    table.addRow({bits, run.weights.size(), run.countDistinctValues(grid), run.countErasedRows(grid)});
  }
}

constexpr std::array kTokenColumns{kBits, real("weights", Column::ListAxis::topic)};

void fillToken(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const TopicRow& weights = inputs.getRun<QuantizationRun>().getTokenWeights(config.token);
  for (const int bits : config.tokenBitWidths) {
    table.addRow({bits, Numbers(std::from_range, roundRow(weights, config.createGrid(bits)))});
  }
}

constexpr std::array kSummaryColumns{kBits,        kTask,         accuracy("mean"),
                                     bound("low"), bound("high"), variation("varied", kNames<Variation>)};

void fillSummary(const TableInputs& inputs, Table& table) {
  for (const int bits : inputs.getConfig<Config>().bitWidths) {
    for (const ClassificationTask task : kTasks) {
      const MeanEstimator mean(inputs.scores->getAccuracies(Series::fromBits(bits), task));
      table.addRow({bits, task, mean.getMean(), mean.getLowerBound(), mean.getUpperBound(), inputs.layout.variation});
    }
  }
}

enum class ClaimId : std::uint8_t {
  eightBitsFree,
  cliffBelowFour,
  fineFirstAtFour,
  fineFirstAtThree,
  twoBitsCollapse,
  steeperBelowThree,
};
constexpr auto getEnumNames(ClaimId) {
  return std::array{"eightBitsFree",    "cliffBelowFour",  "fineFirstAtFour",
                    "fineFirstAtThree", "twoBitsCollapse", "steeperBelowThree"};
}

constexpr auto kClaimColumns = createClaimColumns(kNames<ClaimId>, kNames<Variation>);

void fillClaims(const TableInputs& inputs, Table& table) {
  using enum ClaimId;
  using enum ClaimTest;
  const auto topic = [](double weight, int bits) { return Claim::Summand{weight, Series::fromBits(bits), kTopic}; };
  const auto urgency = [](double weight, int bits) { return Claim::Summand{weight, Series::fromBits(bits), kUrgency}; };
  const std::array claims{
      Claim{eightBitsFree, within, inputs.getConfig<Config>().tolerance, {topic(1, 16), topic(-1, 8)}},
      Claim{cliffBelowFour, above, 0, {topic(2, 4), topic(-1, 3), topic(-1, 8)}},
      Claim{fineFirstAtFour, above, 0, {topic(1, 16), topic(-1, 4), urgency(-1, 16), urgency(1, 4)}},
      Claim{fineFirstAtThree, above, 0, {topic(1, 16), topic(-1, 3), urgency(-1, 16), urgency(1, 3)}},
      Claim{twoBitsCollapse, within, 0.05, {topic(1, 2)}, -1.0 / lesson::kTopicCount},
      Claim{steeperBelowThree, above, 0, {topic(2, 3), topic(-1, 2), topic(-1, 4)}},
  };
  evaluateClaims(claims, *inputs.scores, table);
}

}  // namespace

void addLessonTables(Lab& lab) {
  using enum TableListing;
  using enum TableRole;
  using enum TableSource;
  lab.addTable("levels", records, kLevelColumns, fillLevels, {comparable, standard});
  lab.addTable("margins", records, kMarginColumns, fillMargins, {comparable, standard, deriveMarginFindings});
  lab.addTable("collapse", records, kCollapseColumns, fillCollapse, {comparable, standard, deriveCollapseFindings});
  lab.addTable("token", records, kTokenColumns, fillToken, {comparable, standard, deriveTokenFindings});
  lab.addTable("summary", allRuns, kSummaryColumns, fillSummary, {summary, standard, deriveSummaryFindings});
  lab.addTable("memory", records, kMemoryColumns, fillMemory, {comparable, onRequest, deriveMemoryFindings});
  lab.addTable("claims", allRuns, kClaimColumns, fillClaims);
}

}  // namespace weightlab::quantization
