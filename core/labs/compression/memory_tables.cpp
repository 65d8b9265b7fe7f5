// The memory that fine-tuning holds under each method, for the lab's network and for a real model.
#include <array>

#include "labs/compression/compression.hpp"
#include "labs/sizing/sizing.hpp"
#include "statistics/interval.hpp"

namespace weightlab::compression {
namespace {

using namespace column;
using sizing::ModelKind;
using sizing::TrainingMethod;

constexpr const char* kQloraFormat = "nf4";
constexpr const char* kTrainingFormat = "f32";

// In bytes, without activations. A gradient has the type of its weight, so the gradients take `trainedWeights` again.
struct HeldMemory {
  double frozenWeights = 0;
  double trainedWeights = 0;
  double optimizer = 0;

  double sumBytes() const { return frozenWeights + 2 * trainedWeights + optimizer; }
};

// The sizing lab's config, with its default training setup.
sizing::Config createRealConfig(const Config& config) {
  Settings settings({{"model", std::string(config.realModel->name)}}, std::nullopt);
  sizing::Config realConfig;
  realConfig.declareSettings(settings);
  return realConfig;
}

HeldMemory computeRealMemory(const sizing::Config& realConfig, TrainingMethod method) {
  const sizing::TrainingMemory memory = estimateTrainingMemory(realConfig.model, method, realConfig.training);
  return {memory.weights - memory.gradients, memory.gradients, memory.optimizer};
}

// LoRA and QLoRA use the highest rank.
Series getNetworkSeries(const Config& config, TrainingMethod method) {
  const Setup setup = method == TrainingMethod::full ? Setup{Method::full} : config.listLoraSetups().front();
  return Series::fromSetup(setup, method == TrainingMethod::qlora ? kQloraFormat : kTrainingFormat);
}

// The network trains with plain SGD, which has no state.
HeldMemory computeNetworkMemory(ModelShape shape, const Series& series) {
  HeldMemory memory;
  for (const Tensor& tensor : shape.listTensors(series.getSetup())) {
    if (tensor.isTrainable) {
      memory.trainedWeights += getFormat(kTrainingFormat).countBytes(tensor.countParameters(), 0);
    } else {
      memory.frozenWeights += getFormat(series.quantizer).countBytes(tensor.countParameters(), 0);
    }
  }
  return memory;
}

constexpr std::array kMemoryColumns{term("model", kNames<ModelKind>, kKey),
                                    term("method", kNames<TrainingMethod>, kKey),
                                    count("adapterRank", kNullable),
                                    byteSize("frozenWeights"),
                                    byteSize("trainedWeights"),
                                    byteSize("gradients"),
                                    byteSize("optimizer"),
                                    byteSize("total"),
                                    real("share"),
                                    real("fieldMean", kNullable)};

// One row per method for the real model, then the same for the network unless nothing is fine-tuned.
void fillMemory(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  double fullBytes = 0;
  const auto addRow = [&](ModelKind kind, TrainingMethod method, int rank, const HeldMemory& memory, double accuracy) {
    const bool isFull = method == TrainingMethod::full;
    if (isFull) fullBytes = memory.sumBytes();
    table.addRow({kind, method, isFull ? kMissing : rank, memory.frozenWeights, memory.trainedWeights,
                  memory.trainedWeights, memory.optimizer, memory.sumBytes(), memory.sumBytes() / fullBytes, accuracy});
  };
  const sizing::Config realConfig = createRealConfig(config);
  for (const TrainingMethod method : listEnumerators<TrainingMethod>()) {
    addRow(ModelKind::realModel, method, realConfig.training.rank, computeRealMemory(realConfig, method), kMissing);
  }
  if (!config.hasFieldDomain()) return;
  for (const TrainingMethod method : listEnumerators<TrainingMethod>()) {
    const Series series = getNetworkSeries(config, method);
    const double accuracy =
        inputs.layout.hasSeries(series) ? computeMean(inputs.scores->getAccuracies(series, kField)) : kMissing;
    addRow(ModelKind::network, method, series.rank, computeNetworkMemory(getScoredShape(inputs), series), accuracy);
  }
}

// Compares what one more domain stores: the trained tensors of QLoRA, or a fully updated copy in QLoRA's base format.
Finding compareStorage(const TableInputs& inputs) {
  const auto& config = inputs.getConfig<Config>();
  const ModelShape shape = getScoredShape(inputs);
  const Series series = getNetworkSeries(config, TrainingMethod::qlora);
  const QuantizationFormat& baseFormat = getFormat(kQloraFormat);
  const QuantizationFormat& adapterFormat = config.getAdapterFormat(series);
  double adapterBytes = 0;
  double copyBytes = 0;
  for (const Tensor& tensor : shape.listTensors(series.getSetup())) {
    if (tensor.isTrainable) adapterBytes += adapterFormat.countBytes(tensor.countParameters(), config.groupSize);
    if (tensor.kind == TensorKind::weights) copyBytes += baseFormat.countBytes(tensor.countParameters(), 0);
  }
  const sizing::Config realConfig = createRealConfig(config);
  return {.id = copyBytes < adapterBytes ? FindingId::copyBeatsAdapter : FindingId::adapterBeatsCopy,
          .value = adapterBytes,
          .reference = copyBytes,
          .low = realConfig.training.countParameters(realConfig.model) / realConfig.model.countParameters(),
          .share = shape.computeTrainableShare(series.getSetup()),
          .count = series.rank,
          .outOf = realConfig.training.rank,
          .names = Strings{config.realModel->name, baseFormat.name}};
}

void deriveMemoryFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const auto summarizeRows = [&](FindingId id, std::size_t firstRow) -> Finding {
    const auto getRow = [&](TrainingMethod method) -> const Row& {
      return table.rows[firstRow + std::to_underlying(method)];
    };
    return {.id = id,
            .value = getRow(TrainingMethod::qlora).getNumber("total"),
            .reference = getRow(TrainingMethod::full).getNumber("total"),
            .high = getRow(TrainingMethod::lora).getNumber("total"),
            .share = getRow(TrainingMethod::qlora).getNumber("share"),
            .count = getRow(TrainingMethod::qlora).getNumber("adapterRank")};
  };
  findings.push_back(summarizeRows(FindingId::realModelMemory, 0));
  findings.back().names = Strings{config.realModel->name};
  if (!config.hasFieldDomain()) return;
  findings.push_back(summarizeRows(FindingId::networkMemory, kNames<TrainingMethod>.size()));
  findings.push_back(compareStorage(inputs));
}

}  // namespace

void addMemoryTables(Lab& lab) {
  lab.addTable("trainingMemory", TableSource::allRuns, kMemoryColumns, fillMemory,
               {.role = TableRole::comparable, .deriveFindings = deriveMemoryFindings});
}

}  // namespace weightlab::compression
