// The adapters of one layer, and the storage of one fine-tuned model per domain.
#include <array>

#include "labs/sizing/sizing.hpp"

namespace weightlab::sizing {
namespace {

using namespace column;

enum class FindingId : std::uint8_t { versionsStored, adaptersInLayer };
constexpr auto getEnumNames(FindingId) { return std::array{"versionsStored", "adaptersInLayer"}; }

constexpr std::array kStorageColumns{term("method", TermNames(kNames<TrainingMethod>).first(2), kKey),
                                     byteSize("shared"), byteSize("perDomain"), byteSize("total")};

// Models are published in 16 bits, and PEFT saves adapters in 32.
void fillStorage(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const double modelBytes = kBfloat16Bytes * config.model.countParameters();
  const double adapterBytes = kFloat32Bytes * config.training.countParameters(config.model);
  table.addRow({TrainingMethod::full, 0, modelBytes, config.domainCount * modelBytes});
  table.addRow({TrainingMethod::lora, modelBytes, adapterBytes, modelBytes + config.domainCount * adapterBytes});
}

void deriveStorageFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const double fullBytes = table.rows.front().getNumber("total");
  const double loraBytes = table.rows.back().getNumber("total");
  findings.push_back({.id = FindingId::versionsStored,
                      .value = loraBytes,
                      .reference = fullBytes,
                      .share = loraBytes / fullBytes,
                      .count = inputs.getConfig<Config>().domainCount});
}

constexpr std::array kProjectionColumns{text("projection", kKey),
                                        count("inputs"),
                                        count("outputs"),
                                        count("weights"),
                                        count("adapter"),
                                        flag("targeted"),
                                        count("experts", kOptional),
                                        text("parts", kList, kChartOnly)};

// The last layer, which has experts if any layer does.
void fillProjections(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  for (const Linear& linear : config.model.listLinears(config.model.layerCount - 1)) {
    Strings parts;
    for (const Projection projection : listEnumerators<Projection>()) {
      if (linear.containsProjection(projection)) parts.emplace_back(getName(projection));
    }
    table.addRow({linear.name, linear.inputSize, linear.outputSize, linear.countWeights(),
                  config.training.countParameters(linear), config.training.isTarget(linear),
                  linear.expertCount > 0 ? Cell(linear.expertCount) : Absent{}, parts});
  }
}

void deriveProjectionFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const Transformer& model = inputs.getConfig<Config>().model;
  double adapterCount = 0;
  double weightCount = 0;
  for (const Row& row : table.rows) {
    adapterCount += row.getNumber("adapter");
    weightCount += row.getNumber("weights");
  }
  findings.push_back({.id = FindingId::adaptersInLayer,
                      .value = model.layerCount - (model.hasExperts() ? model.denseLayerCount : 0),
                      .count = adapterCount,
                      .outOf = weightCount});
}

}  // namespace

void addAdapterTables(Lab& lab) {
  using enum TableListing;
  using enum TableRole;
  using enum TableSource;
  lab.addTable("storage", settings, kStorageColumns, fillStorage, {comparable, onRequest, deriveStorageFindings});
  lab.addTable("projections", settings, kProjectionColumns, fillProjections,
               {comparable, onRequest, deriveProjectionFindings});
  lab.addFindingIds(kNames<FindingId>);
}

}  // namespace weightlab::sizing
