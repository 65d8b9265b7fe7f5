// The weights that each method changed, downsampled for heat maps.
#include <array>
#include <cmath>
#include <numeric>

#include "labs/adaptation/findings.hpp"
#include "labs/adaptation/sampling.hpp"

namespace weightlab::adaptation {
namespace {

using namespace column;

constexpr int kMaxListedTokens = 24;

// The `part` column: a group of embedding rows, a whole layer, or LoRA A or B.
constexpr Term kWholeLayer{"all"};
constexpr std::array kPartNames{getName(kGeneralOnly),     getName(kBothDomains), getName(kFieldOnly),
                                getName(kUnused),          kWholeLayer.name,      getName(TensorKind::loraA),
                                getName(TensorKind::loraB)};

// weights - baseWeights + loraScale · A · B, omitting the null terms.
struct WeightDelta {
  const Matrix& weights;
  const Matrix* baseWeights = nullptr;
  const Matrix* loraA = nullptr;
  const Matrix* loraB = nullptr;
  double loraScale = 1;

  void computeRow(int row, Numbers& output) const {
    output.assign(weights[row].begin(), weights[row].end());
    const auto addScaled = [&](double factor, std::span<const double> values) {
      const double* next = values.data();
      for (double& sum : output) sum += factor * *next++;
    };
    if (baseWeights != nullptr) addScaled(-1, (*baseWeights)[row]);
    for (int r = 0; loraB != nullptr && r < loraB->getRowCount(); ++r)
      addScaled(loraScale * (*loraA)[row][r], (*loraB)[r]);
  }
};

constexpr std::array kDeltaColumns{kMethod,
                                   kRank,
                                   term("layer", kNames<Layer>, kKey),
                                   term("part", kPartNames, kKey),
                                   count("rows"),
                                   count("moved"),
                                   real("size"),
                                   count("shownRows", kChartOnly),
                                   count("shownColumns", kChartOnly),
                                   real("values", kList, kChartOnly)};

// The statistics cover `rows`, and the heat map `sampledRows`.
void addDeltaRow(Table& table, Setup setup, Layer layer, Term part, const WeightDelta& delta, const Indices& rows,
                 const Indices& sampledRows) {
  const Indices sampledColumns = sampleIndices(delta.weights.getColumnCount());
  Numbers row;
  int changedRowCount = 0;
  double sumOfSquares = 0;
  for (const int index : rows) {
    delta.computeRow(index, row);
    const double squaredNorm = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
    changedRowCount += static_cast<int>(squaredNorm > 0);
    sumOfSquares += squaredNorm;
  }
  Numbers values;
  for (const int index : sampledRows) {
    delta.computeRow(index, row);
    for (const int column : sampledColumns) values.push_back(row[column]);
  }
  const double rootMeanSquare = std::sqrt(sumOfSquares / countItems(rows) / countItems(row));
  table.addRow({setup.method, setup.rank, layer, part, rows.size(), changedRowCount, rootMeanSquare, sampledRows.size(),
                sampledColumns.size(), values});
}

void addModelDeltas(const Model& model, const Model& base, const EmbeddingRows& embeddingRows, Table& table) {
  const auto getDelta = [&](Layer layer) {
    return WeightDelta{*model.findMatrix(layer), base.findMatrix(layer), model.findMatrix(layer, TensorKind::loraA),
                       model.findMatrix(layer, TensorKind::loraB), model.getLoraScale()};
  };
  for (const TokenUsage usage : listEnumerators<TokenUsage>()) {
    if (embeddingRows.byUsage[usage].empty()) continue;
    addDeltaRow(table, model.setup, Layer::embedding, usage, getDelta(Layer::embedding), embeddingRows.byUsage[usage],
                embeddingRows.sampledByUsage[usage]);
  }
  for (const Layer layer : {Layer::hidden, Layer::head}) {
    const int width = model.shape.width;
    addDeltaRow(table, model.setup, layer, kWholeLayer, getDelta(layer), createIndices(width), sampleIndices(width));
  }
  for (const Tensor& tensor : model.tensors) {
    if (tensor.kind == TensorKind::weights) continue;
    const bool hasTokenRows = tensor.layer == Layer::embedding && tensor.kind == TensorKind::loraA;
    addDeltaRow(table, model.setup, tensor.layer, tensor.kind, {*tensor.values}, createIndices(tensor.rowCount),
                hasTokenRows ? embeddingRows.sampled : sampleIndices(tensor.rowCount));
  }
}

// The full update, the frozen layers, and the inspected LoRA setup or else the last one.
std::array<const Trial*, 3> listComparedTrials(const TableInputs& inputs) {
  const auto& run = inputs.getRun<AdaptationRun>();
  const Trial& inspected = run.getInspectedTrial(inputs.getConfig<Config>());
  return {&run.getTrial({Method::full}), &run.getTrial({Method::frozen}),
          inspected.model.setup.method == Method::lora ? &inspected : &run.trials.back()};
}

void fillDeltas(const TableInputs& inputs, Table& table) {
  const auto& run = inputs.getRun<AdaptationRun>();
  const EmbeddingRows embeddingRows(run);
  for (const Trial* trial : listComparedTrials(inputs)) {
    if (!trial->hasDiverged) addModelDeltas(trial->model, run.trials.front().model, embeddingRows, table);
  }
}

void deriveDeltaFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  for (const Row& row : table.rows) {
    const bool isShared = row.hasTerm("part", kBothDomains);
    if (!row.hasTerm("method", Method::full) || !(isShared || row.hasTerm("part", kGeneralOnly))) continue;
    findings.push_back({.id = isShared ? FindingId::sharedRowsMoved : FindingId::ownRowsMoved,
                        .count = row.getNumber("moved"),
                        .outOf = row.getNumber("rows")});
  }
  std::vector<Series> diverged;
  for (const Trial* trial : listComparedTrials(inputs)) {
    if (trial->hasDiverged) diverged.push_back(Series::fromSetup(trial->model.setup));
  }
  if (!diverged.empty()) findings.push_back({.id = FindingId::changesNotDrawn, .others = diverged});
}

constexpr std::array kUsageColumns{term("part", kNames<TokenUsage>, kKey), count("rows"), text("pieces", kList)};

void fillUsage(const TableInputs& inputs, Table& table) {
  const auto& run = inputs.getRun<AdaptationRun>();
  const EmbeddingRows embeddingRows(run);
  for (const TokenUsage usage : listEnumerators<TokenUsage>()) {
    Strings tokens;
    for (const int tokenId : sampleEvenly(embeddingRows.byUsage[usage], kMaxListedTokens)) {
      tokens.emplace_back(run.getExampleSet().vocabulary[tokenId]);
    }
    table.addRow({usage, embeddingRows.byUsage[usage].size(), tokens});
  }
}

}  // namespace

void addWeightDeltaTables(Lab& lab) {
  lab.addTable("changes", TableSource::firstRun, kDeltaColumns, fillDeltas,
               {.role = TableRole::comparable, .deriveFindings = deriveDeltaFindings});
  lab.addTable("usage", TableSource::records, kUsageColumns, fillUsage, {.role = TableRole::comparable});
}

}  // namespace weightlab::adaptation
