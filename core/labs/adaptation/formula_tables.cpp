// The numbers in LoRA's two formulas: W' = W + (alpha / r) B A, and r (d + k) against d k.
#include <algorithm>
#include <array>
#include <cmath>

#include "labs/adaptation/sampling.hpp"
#include "labs/adaptation/step_findings.hpp"

namespace weightlab::adaptation {
namespace {

using namespace column;

// A square window on the sampled cells of one adapted layer, around the cell that its adapter changes most.
struct Window {
  Layer layer;
  Indices inputs;
  Indices outputs;
  int firstInput = 0;  // among the inputs that the table `tensors` samples

  Window(const AdaptationRun& run, const Model& model)
      : layer(model.shape.options.adaptsEmbedding ? Layer::embedding : Layer::hidden),
        inputs(layer == Layer::hidden ? sampleIndices(run.shape.width) : EmbeddingRows(run).sampled),
        outputs(sampleIndices(run.shape.width)) {
    const int inputCount = std::min(countItems(inputs), countItems(outputs));
    firstInput =
        std::clamp(findLargestCell(model) / countItems(outputs) - inputCount / 2, 0, countItems(inputs) - inputCount);
    inputs = Indices(inputs.begin() + firstInput, inputs.begin() + firstInput + inputCount);
  }

  int findLargestCell(const Model& model) const {
    const Numbers product = multiplyFactors(model);
    const auto largest = std::ranges::max_element(product, {}, [](double value) { return std::abs(value); });
    return static_cast<int>(largest - product.begin());
  }

  // The adapter's product without its scale, in row-major order.
  Numbers multiplyFactors(const Model& model) const {
    const Matrix& loraA = *model.findMatrix(layer, TensorKind::loraA);
    const Matrix& loraB = *model.findMatrix(layer, TensorKind::loraB);
    Numbers product;
    for (const int input : inputs) {
      for (const int output : outputs) {
        double sum = 0;
        for (int i = 0; i < model.setup.rank; ++i) sum += loraA[input][i] * loraB[i][output];
        product.push_back(sum);
      }
    }
    return product;
  }
};

constexpr std::array kMergedColumns{count("epoch", kKey),
                                    term("layer", kNames<Layer>),
                                    real("effectiveAlpha"),
                                    count("firstInput", kChartOnly),
                                    count("cellIndex", kChartOnly),
                                    real("frozenWeight", kNullable),
                                    real("factorProduct", kNullable),
                                    real("mergedWeight", kNullable),
                                    count("changedCells"),
                                    real("mergedWeights", kNullable, kList, kChartOnly)};

// One row per frame. Each follows the cell that changes most by the last frame. Empty unless the live method is LoRA.
void fillMerged(const TableInputs& inputs, Table& table) {
  const auto& run = inputs.getRun<AdaptationRun>();
  if (!run.liveTrial || run.liveTrial->model.setup.method != Method::lora) return;
  const Model& model = run.liveTrial->model;
  const LearningCurve& curve = run.liveTrial->curve;
  const Window window(run, model);
  Numbers weights;
  appendSubmatrix(weights, *model.findMatrix(window.layer), window.inputs, window.outputs);
  const int cellIndex = window.findLargestCell(model);
  const double scale = model.getLoraScale();
  for (int frame = 0; frame < countItems(curve.epochs); ++frame) {
    const Numbers product = window.multiplyFactors(curve.checkpoints[frame]);
    Numbers merged;
    int changedCount = 0;
    for (int i = 0; i < countItems(weights); ++i) {
      merged.push_back(weights[i] + scale * product[i]);
      if (merged[i] != weights[i]) ++changedCount;
    }
    table.addRow({curve.epochs[frame], window.layer, scale * model.setup.rank, window.firstInput, cellIndex,
                  weights[cellIndex], product[cellIndex], merged[cellIndex], changedCount, merged});
  }
}

void deriveMergedFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& run = inputs.getRun<AdaptationRun>();
  if (table.rows.empty() || !run.liveTrial || run.liveTrial->hasDiverged) return;
  double adapterCount = 0;
  for (const Tensor& tensor : run.liveTrial->model.tensors) {
    if (tensor.isTrainable && table.rows.back().hasTerm("layer", tensor.layer))
      adapterCount += tensor.countParameters();
  }
  findings.push_back({.id = StepFindingId::mergedChange,
                      .value = adapterCount,
                      .count = table.rows.back().getNumber("changedCells"),
                      .outOf = table.rows.back().getNumbers("mergedWeights").size()});
}

constexpr std::array kMatrixCountColumns{term("model", kNames<sizing::ModelKind>, kKey),
                                         count("outputSize"),
                                         count("inputSize"),
                                         count("adapterRank"),
                                         count("full"),
                                         count("lora"),
                                         real("share")};

// The network's embedding, then the real model's attention output projection, which no architecture fuses.
void fillMatrixCounts(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const auto addRow = [&](sizing::ModelKind model, double outputSize, double inputSize) {
    const double fullCount = outputSize * inputSize;
    const double loraCount = config.liveRank * (outputSize + inputSize);
    table.addRow({model, outputSize, inputSize, config.liveRank, fullCount, loraCount, loraCount / fullCount});
  };
  const ModelShape shape = inputs.getRun<AdaptationRun>().shape;
  addRow(sizing::ModelKind::network, shape.width, shape.vocabularySize);
  const sizing::Shape& real = config.realModel->shape;
  addRow(sizing::ModelKind::realModel, real.hiddenSize,
         real.headDim > 0 ? real.headCount * real.headDim : real.hiddenSize);
}

void deriveMatrixCountFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  findings.push_back({.id = StepFindingId::matrixShare,
                      .reference = table.rows.front().getNumber("share"),
                      .share = table.rows.back().getNumber("share"),
                      .count = config.liveRank,
                      .names = Strings{config.realModel->name}});
}

}  // namespace

void addFormulaTables(Lab& lab, const Prerequisite& liveTraining) {
  lab.addTable("merged", TableSource::firstRun, kMergedColumns, fillMerged,
               {.deriveFindings = deriveMergedFindings, .prerequisite = &liveTraining});
  lab.addTable("matrixCounts", TableSource::records, kMatrixCountColumns, fillMatrixCounts,
               {.deriveFindings = deriveMatrixCountFindings});
}

}  // namespace weightlab::adaptation
