// Why a low rank suffices: the singular values of the full update's weight deltas, and their low-rank approximations.
#include <algorithm>
#include <array>

#include "labs/adaptation/findings.hpp"
#include "labs/adaptation/sampling.hpp"
#include "util/assertion.hpp"

namespace weightlab::adaptation {
namespace {

using namespace column;

constexpr int kMaxWidthWithAllRanks = 32;
constexpr double kLargeValueShare = 0.5;  // of the largest singular value
constexpr int kLayerCount = countItems(kBackboneLayers);
constexpr Column kLayerColumn = term("layer", TermNames(kNames<Layer>).first(kLayerCount), kKey);

// The last rank is `width`, at which nothing is truncated.
std::vector<int> listTruncationRanks(int width) {
  std::vector<int> ranks = createIndices(width <= kMaxWidthWithAllRanks ? width : 17);
  for (const int rank : {20, 24, 32, 48, kTruncatedSvdRank}) {
    if (width > kMaxWidthWithAllRanks && rank < width) ranks.push_back(rank);
  }
  ranks.push_back(width);
  return ranks;
}

Matrix subtractMatrix(Matrix minuend, const Matrix& subtrahend) {
  const Float64x2* next = subtrahend.getPairs();
  for (Float64x2* pair = minuend.getPairs(); pair != minuend.getPairs(minuend.getRowCount()); ++pair) *pair -= *next++;
  return minuend;
}

// Builds each rank's model from the previous one, by adding the next singular components of the deltas.
Task evaluateTruncations(const AdaptationRun& run, LowRankAnalysis& analysis, WorkBudget& budget) {
  const Trial& full = run.getTrial({Method::full});
  Trial truncated{deriveModel(run.trials.front().model, {Method::full}, {}, 0)};
  truncated.model.tensors.back() = full.model.tensors.back();
  analysis.ranks = listTruncationRanks(run.shape.width);
  int previousRank = 0;
  for (const int rank : analysis.ranks) {
    const bool isTruncated = rank < run.shape.width;
    for (int layer = 0; isTruncated && layer < kLayerCount; ++layer) {
      Matrix& weights = *truncated.model.findMatrix(kBackboneLayers[layer]);
      for (int row = 0; row < weights.getRowCount(); ++row) {
        analysis.svds[layer].addProjection(weights.getPairs(row), analysis.deltas[layer].getPairs(row), previousRank,
                                           rank);
        co_await budget.consumeWork(1.0 * (rank - previousRank) * weights.getColumnCount());
      }
    }
    previousRank = rank;
    if (isTruncated) co_await run.evaluateTrial(truncated, budget);
    for (const Domain domain : {kField, kGeneral}) {
      analysis.accuracy[domain].push_back((isTruncated ? truncated : full).accuracy[domain]);
    }
  }
}

Task runAnalysis(const TableInputs& inputs, WorkBudget& budget) {
  auto& run = inputs.getRun<AdaptationRun>();
  if (run.lowRankAnalysis) co_return;
  LowRankAnalysis analysis;
  const Trial& base = run.trials.front();
  const Trial& full = run.getTrial({Method::full});
  if (!full.hasDiverged && !base.hasDiverged) {
    for (int layer = 0; layer < kLayerCount; ++layer) {
      analysis.deltas[layer] = subtractMatrix(*full.model.findMatrix(kBackboneLayers[layer]),
                                              *base.model.findMatrix(kBackboneLayers[layer]));
      co_await computeSvd(analysis.deltas[layer], analysis.svds[layer], budget);
    }
    co_await evaluateTruncations(run, analysis, budget);
  }
  run.lowRankAnalysis = std::move(analysis);
}

double estimateAnalysisWork(const LabConfig& config) {
  const CostModel costModel(static_cast<const Config&>(config).training);
  const ModelShape shape = costModel.getShape();
  return estimateSvdWork(shape.vocabularySize, shape.width) + estimateSvdWork(shape.width, shape.width) +
         std::min(shape.width, kTruncatedSvdRank) * shape.countParameters() +
         countItems(listTruncationRanks(shape.width)) * costModel.estimateEvaluation({Method::full});
}

constexpr Prerequisite kAnalysis{runAnalysis, estimateAnalysisWork};

const LowRankAnalysis& getAnalysis(const TableInputs& inputs) {
  const std::optional<LowRankAnalysis>& analysis = inputs.getRun<AdaptationRun>().lowRankAnalysis;
  WEIGHTLAB_ASSERT(analysis.has_value());
  return *analysis;
}

constexpr std::array kSpectrumColumns{kLayerColumn, count("index", kKey), real("value")};

void fillSpectrum(const TableInputs& inputs, Table& table) {
  for (int layer = 0; layer < kLayerCount; ++layer) {
    int index = 0;
    for (const double value : getAnalysis(inputs).svds[layer].singularValues) {
      table.addRow({kBackboneLayers[layer], ++index, value});
    }
  }
}

void deriveSpectrumFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const Numbers& values = getAnalysis(inputs).svds.front().singularValues;
  if (values.empty() || values.front() == 0) {
    findings.push_back({.id = FindingId::nothingToCut});
    return;
  }
  const auto isLarge = [&](double value) { return value >= kLargeValueShare * values.front(); };
  findings.push_back({.id = FindingId::largeValues,
                      .value = values.front(),
                      .bound = kLargeValueShare,
                      .count = std::ranges::count_if(values, isLarge),
                      .outOf = values.size()});
}

constexpr std::array kTruncationColumns{count("rank", kKey), accuracy("field", kNullable),
                                        accuracy("general", kNullable)};

void fillTruncation(const TableInputs& inputs, Table& table) {
  const LowRankAnalysis& analysis = getAnalysis(inputs);
  for (int i = 0; i < countItems(analysis.ranks); ++i) {
    table.addRow({analysis.ranks[i], analysis.accuracy[kField][i], analysis.accuracy[kGeneral][i]});
  }
}

void deriveTruncationFindings(const TableInputs& inputs, const Table& /*table*/, Findings& findings) {
  const LowRankAnalysis& analysis = getAnalysis(inputs);
  const Numbers& field = analysis.accuracy[kField];
  const auto sufficient = std::ranges::find_if(
      field, [&](double accuracy) { return field.back() - accuracy <= kEquivalenceMargin + kTieTolerance; });
  if (sufficient == field.end()) return;
  findings.push_back({.id = FindingId::leastRank,
                      .value = *sufficient,
                      .reference = field.back(),
                      .bound = kEquivalenceMargin,
                      .count = analysis.ranks[sufficient - field.begin()],
                      .outOf = analysis.ranks.back()});
}

constexpr std::array kApproximationColumns{kLayerColumn,
                                           count("rank"),
                                           count("rows"),
                                           count("columns"),
                                           real("share"),
                                           count("shownRows", kChartOnly),
                                           count("shownColumns", kChartOnly),
                                           real("whole", kList, kChartOnly),
                                           real("cut", kList, kChartOnly)};

// The share of the squared Frobenius norm of `delta` in its first `rank` singular components.
double computeRetainedShare(const Matrix& delta, const Numbers& singularValues, int rank) {
  double total = 0;
  for (int row = 0; row < delta.getRowCount(); ++row) {
    for (const double entry : delta[row]) total += entry * entry;
  }
  double retained = 0;
  for (int i = 0; i < std::min(rank, countItems(singularValues)); ++i)
    retained += singularValues[i] * singularValues[i];
  return total > retained ? retained / total : 1;
}

void fillApproximation(const TableInputs& inputs, Table& table) {
  const LowRankAnalysis& analysis = getAnalysis(inputs);
  if (analysis.ranks.empty()) return;
  const int rank = inputs.getConfig<Config>().truncationRank;
  for (int layer = 0; layer < kLayerCount; ++layer) {
    const Matrix& delta = analysis.deltas[layer];
    const Svd& svd = analysis.svds[layer];
    const Indices columns = sampleIndices(delta.getColumnCount());
    const bool isEmbedding = kBackboneLayers[layer] == Layer::embedding;
    const Indices rows = isEmbedding ? EmbeddingRows(inputs.getRun<AdaptationRun>()).sampled : columns;
    Numbers exact;
    appendSubmatrix(exact, delta, rows, columns);
    Numbers approximation;
    for (const int row : rows) {
      Matrix projection(1, delta.getColumnCount());
      svd.addProjection(projection.getPairs(), delta.getPairs(row), 0, rank);
      appendSubmatrix(approximation, projection, {0}, columns);
    }
    table.addRow({kBackboneLayers[layer], rank, delta.getRowCount(), delta.getColumnCount(),
                  computeRetainedShare(delta, svd.singularValues, rank), rows.size(), columns.size(), exact,
                  approximation});
  }
}

}  // namespace

void addLowRankTables(Lab& lab) {
  using enum TableRole;
  using enum TableSource;
  lab.addTable("spectrum", firstRun, kSpectrumColumns, fillSpectrum,
               {.role = comparable, .deriveFindings = deriveSpectrumFindings, .prerequisite = &kAnalysis});
  lab.addTable("truncation", firstRun, kTruncationColumns, fillTruncation,
               {.role = comparable, .deriveFindings = deriveTruncationFindings, .prerequisite = &kAnalysis});
  lab.addTable("cutChange", firstRun, kApproximationColumns, fillApproximation, {.prerequisite = &kAnalysis});
}

// The deltas and the truncated model.
double estimateLowRankBytes(const CostModel& costModel) { return 2 * costModel.estimateModelBytes({Method::none}); }

}  // namespace weightlab::adaptation
