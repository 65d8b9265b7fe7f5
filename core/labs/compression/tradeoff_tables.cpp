// Accuracy against stored bytes, and the smallest series that meets the minimum accuracies.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "labs/compression/compression.hpp"
#include "labs/shared/training_failures.hpp"
#include "statistics/interval.hpp"

namespace weightlab::compression {
namespace {

using namespace column;

constexpr double kRequiredPassRate = 0.9;
constexpr double kAllowedAccuracyLoss = 0.02;

// Each domain stores its own trainable tensors. All domains share the base model, unless a full update replaces it.
double countStoredBytes(const Series& series, ModelShape shape, const Config& config) {
  const bool isFull = series.method == Method::full;
  const QuantizationFormat& baseFormat = getFormat(series.quantizer);
  const QuantizationFormat& trainedFormat = isFull ? baseFormat : config.getAdapterFormat(series);
  double byteCount = 0;
  for (const Tensor& tensor : shape.listTensors(series.getSetup())) {
    const double weightCount = tensor.countParameters();
    if (tensor.isTrainable) byteCount += config.domainCount * trainedFormat.countBytes(weightCount, config.groupSize);
    const bool isShared = tensor.kind == TensorKind::weights && !(isFull && tensor.isTrainable);
    if (isShared) byteCount += baseFormat.countBytes(weightCount, config.groupSize);
  }
  return byteCount;
}

std::vector<Domain> listDomains(const Config& config) {
  return config.hasFieldDomain() ? std::vector{kField, kGeneral} : std::vector{kGeneral};
}

// The accuracy that the reference series reaches in kRequiredPassRate of its non-diverged runs.
double computeReferenceAccuracy(const TableInputs& inputs, Domain domain) {
  Numbers accuracies = inputs.scores->getAccuracies(inputs.getConfig<Config>().getReferenceSeries(), domain);
  std::erase_if(accuracies, [](double accuracy) { return std::isnan(accuracy); });
  if (accuracies.empty()) return kMissing;
  const auto passCount = static_cast<int>(std::ceil(kRequiredPassRate * countItems(accuracies) - kTieTolerance));
  return accuracies[sortIndicesDescending(accuracies)[passCount - 1]];
}

// kMissing if the minimum is automatic and the reference series diverged in every run.
double resolveMinAccuracy(const TableInputs& inputs, Domain domain) {
  const double minimum = inputs.getConfig<Config>().minAccuracy[domain];
  if (minimum != kAutomaticMinimum) return minimum;
  const double reference = computeReferenceAccuracy(inputs, domain);
  return std::max(std::floor(100 * (reference - kAllowedAccuracyLoss + kTieTolerance)) / 100, 0.0);
}

// The runs that meet the minimum in every domain. A diverged run meets none.
int countPassingRuns(const TableInputs& inputs, const Series& series, const PerDomain<double>& minimums) {
  std::vector<bool> isPassing(inputs.scores->getRunCount(), true);
  for (const Domain domain : listDomains(inputs.getConfig<Config>())) {
    const Numbers accuracies = inputs.scores->getAccuracies(series, domain);
    for (int run = 0; run < countItems(accuracies); ++run) {
      isPassing[run] = isPassing[run] && accuracies[run] >= minimums[domain] - kTieTolerance;
    }
  }
  return static_cast<int>(std::ranges::count(isPassing, true));
}

struct Candidate {
  Series series;
  double byteCount;
  double passRate;
  TestOutcome outcome;  // of testing the true pass rate against kRequiredPassRate

  bool isPassing() const { return passRate >= kRequiredPassRate; }
};

std::vector<Candidate> evaluateCandidates(const TableInputs& inputs) {
  const auto& config = inputs.getConfig<Config>();
  const ModelShape shape = getScoredShape(inputs);
  const int runCount = inputs.scores->getRunCount();
  PerDomain<double> minimums{};
  for (const Domain domain : listDomains(config)) minimums[domain] = resolveMinAccuracy(inputs, domain);
  std::vector<Candidate> candidates;
  for (const Series& series : config.listCandidates()) {
    const int passCount = countPassingRuns(inputs, series, minimums);
    candidates.push_back({series, countStoredBytes(series, shape, config), 1.0 * passCount / runCount,
                          runBinomialTest(passCount, runCount, kRequiredPassRate)});
  }
  return candidates;
}

struct Recommendation {
  std::optional<Candidate> smallest;  // among the passing candidates
  // The candidates with an inconclusive test that could change the recommendation, in ascending order of size.
  std::vector<Series> inconclusive;
};

Recommendation findRecommendation(const TableInputs& inputs) {
  std::vector<Candidate> candidates = evaluateCandidates(inputs);
  // Among equal sizes, conclusively passing candidates keep their order, so that more runs never swap two of them.
  std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair(candidate.byteCount, candidate.outcome == TestOutcome::above ? -2 : -candidate.passRate);
  });
  Recommendation result;
  const auto firstPassing = std::ranges::find_if(candidates, &Candidate::isPassing);
  if (firstPassing != candidates.end()) result.smallest = *firstPassing;
  for (const Candidate& candidate : candidates) {
    if (result.smallest && candidate.byteCount > result.smallest->byteCount) break;
    if (candidate.outcome == TestOutcome::inconclusive &&
        !std::ranges::contains(result.inconclusive, candidate.series)) {
      result.inconclusive.push_back(candidate.series);
    }
  }
  return result;
}

constexpr std::array kTradeoffColumns{kQuantizer,
                                      kMethod,
                                      kRank,
                                      byteSize("bytes"),
                                      accuracy("field", kNullable, kOptional, kListByRun),
                                      accuracy("general", kNullable, kListByRun)};

void fillTradeoff(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const ModelShape shape = getScoredShape(inputs);
  for (const Series& series : config.listCandidates()) {
    table.addRow({series.quantizer, series.method, series.rank, countStoredBytes(series, shape, config),
                  config.hasFieldDomain() ? Cell(inputs.scores->getAccuracies(series, kField)) : Cell(Absent{}),
                  inputs.scores->getAccuracies(series, kGeneral)});
  }
}

constexpr std::array kSummaryColumns{kQuantizer,
                                     kMethod,
                                     kRank,
                                     byteSize("bytes"),
                                     count("diverged"),
                                     accuracy("fieldMean", kNullable, kOptional),
                                     accuracy("generalMean", kNullable),
                                     real("passing"),
                                     flag("passes"),
                                     flag("frontier"),
                                     kTrainingVariationColumn};

void fillSummary(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const ScoreMatrix& scores = *inputs.scores;
  const std::vector<Candidate> candidates = evaluateCandidates(inputs);
  Numbers means;
  for (const Candidate& candidate : candidates) {
    means.push_back(computeMean(scores.getAccuracies(candidate.series, config.measure)));
  }
  // Pareto dominance: a smaller candidate is at least as accurate, or one of equal size is more accurate.
  const auto isDominated = [&](int index) {
    for (int other = 0; other < countItems(candidates); ++other) {
      const double savedBytes = candidates[index].byteCount - candidates[other].byteCount;
      if (savedBytes >= 0 && means[other] - means[index] > (savedBytes > 0 ? -kTieTolerance : kTieTolerance))
        return true;
    }
    return false;
  };
  for (int i = 0; i < countItems(candidates); ++i) {
    const Series& series = candidates[i].series;
    const MeanEstimator general(scores.getAccuracies(series, kGeneral));
    table.addRow({series.quantizer, series.method, series.rank, candidates[i].byteCount, general.getMissingCount(),
                  config.hasFieldDomain() ? Cell(computeMean(scores.getAccuracies(series, kField))) : Cell(Absent{}),
                  general.getMean(), candidates[i].passRate, candidates[i].isPassing(),
                  general.getCount() > 0 && !isDominated(i), inputs.layout.variation});
  }
}

constexpr std::array kChoiceColumns{kQuantizer,
                                    kMethod,
                                    kRank,
                                    byteSize("bytes"),
                                    real("passing"),
                                    count("runs"),
                                    flag("provisional"),
                                    series("tooClose", kList),
                                    kTrainingVariationColumn};

// One row, or none if no candidate passes.
void fillChoice(const TableInputs& inputs, Table& table) {
  const auto [smallest, inconclusive] = findRecommendation(inputs);
  if (!smallest) return;
  table.addRow({smallest->series.quantizer, smallest->series.method, smallest->series.rank, smallest->byteCount,
                smallest->passRate, inputs.scores->getRunCount(), !inconclusive.empty(), inconclusive,
                inputs.layout.variation});
}

void deriveChoiceFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const auto [smallest, inconclusive] = findRecommendation(inputs);
  if (smallest) {
    findings.push_back({.id = FindingId::smallestPassing,
                        .series = smallest->series,
                        .share = smallest->passRate,
                        .bound = kRequiredPassRate,
                        .count = smallest->byteCount});
  } else {
    findings.push_back({.id = FindingId::nonePasses, .bound = kRequiredPassRate});
  }
  for (const Domain domain : listDomains(config)) {
    const double minimum = resolveMinAccuracy(inputs, domain);
    if (config.minAccuracy[domain] != kAutomaticMinimum || std::isnan(minimum)) continue;
    findings.push_back({.id = domain == kField ? FindingId::fieldMinimum : FindingId::generalMinimum,
                        .series = config.getReferenceSeries(),
                        .value = minimum,
                        .reference = computeReferenceAccuracy(inputs, domain),
                        .bound = kAllowedAccuracyLoss});
  }
  if (inconclusive.empty()) {
    findings.push_back({.id = FindingId::choiceSettled});
  } else {
    const bool hasFewRuns = inputs.scores->getRunCount() < kMinRunsForInterval;
    findings.push_back(
        {.id = hasFewRuns ? FindingId::tooFewToChoose : FindingId::tooCloseToCall, .others = inconclusive});
  }

  const std::vector<Setup> loraSetups = config.listLoraSetups();
  if (loraSetups.empty()) return;
  const ModelShape shape = getScoredShape(inputs);
  findings.push_back({.id = FindingId::adapterShare,
                      .low = shape.computeTrainableShare(loraSetups.back()),
                      .high = shape.computeTrainableShare(loraSetups.front()),
                      .names = Strings{getName(config.adapterFormat)}});
  deriveForgettingFindings(inputs, config.getReferenceSeries().quantizer, findings);
}

}  // namespace

void addTradeoffTables(Lab& lab) {
  using enum TableRole;
  using enum TableSource;
  lab.addTable("tradeoff", allRuns, kTradeoffColumns, fillTradeoff, {perRun, TableListing::standard});
  lab.addTable("summary", allRuns, kSummaryColumns, fillSummary,
               {.role = summary, .deriveFindings = deriveRunFailures});
  lab.addTable("choice", allRuns, kChoiceColumns, fillChoice,
               {.role = comparable, .deriveFindings = deriveChoiceFindings});
}

}  // namespace weightlab::compression
