// A model's parameter counts, file sizes and serving capacity.
#include <algorithm>
#include <array>
#include <cmath>

#include "data/lesson_corpus.hpp"
#include "data/lesson_texts.hpp"
#include "labs/sizing/gguf_size.hpp"
#include "labs/sizing/sizing.hpp"
#include "nn/model.hpp"

namespace weightlab::sizing {
namespace {

using namespace column;

// clang-format off
enum class FindingId : std::uint8_t {
  trainableShare, textModelOnly, expertsNotAdapted, fourBitFile, roughFiles, mostServed, noneServed, noFileFits,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{"trainableShare", "textModelOnly", "expertsNotAdapted", "fourBitFile", "roughFiles", "mostServed",
                    "noneServed", "noFileFits"};
}
// clang-format on

constexpr std::array kCountColumns{count("total"), count("trainable"), real("share"), real("lessonShare")};

void fillCounts(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const ModelShape lessonShape{getLessonExamples().vocabulary.size(), kLessonWidth, lesson::kTopicCount};
  const double total = config.model.countParameters();
  const double trainable = config.training.countParameters(config.model);
  table.addRow({total, trainable, trainable / total, lessonShape.computeTrainableShare({Method::lora, 2})});
}

void deriveCountFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const Row& row = table.rows.front();
  findings.push_back({.id = FindingId::trainableShare,
                      .reference = row.getNumber("lessonShare"),
                      .share = row.getNumber("share"),
                      .count = row.getNumber("trainable"),
                      .outOf = row.getNumber("total")});
  if (config.multimodal == Toggle::on) findings.push_back({.id = FindingId::textModelOnly});
  if (config.model.hasExperts() && std::ranges::max(config.training.targets) >= Projection::gate) {
    findings.push_back({.id = FindingId::expertsNotAdapted});
  }
}

constexpr std::array kFileColumns{text("format", kKey), byteSize("bytes"), real("bitsPerWeight"), flag("exact")};

void fillFiles(const TableInputs& inputs, Table& table) {
  const Transformer& model = inputs.getConfig<Config>().model;
  for (const FileType fileType : listEnumerators<FileType>()) {
    const GgufSize size = computeGgufSize(model, fileType);
    table.addRow({fileType, size.bytes, 8 * size.bytes / model.countParameters(), size.isExact});
  }
}

void deriveFileFindings(const TableInputs& /*inputs*/, const Table& table, Findings& findings) {
  const Row& fourBit = table.rows.back();
  findings.push_back({.id = FindingId::fourBitFile,
                      .value = fourBit.getNumber("bitsPerWeight"),
                      .reference = table.rows.front().getNumber("bytes"),
                      .count = fourBit.getNumber("bytes"),
                      .names = Strings{fourBit.getString("format")}});
  Strings inexactFormats;
  for (const Row& row : table.rows) {
    if (!row.getFlag("exact")) inexactFormats.push_back(row.getString("format"));
  }
  if (!inexactFormats.empty()) findings.push_back({.id = FindingId::roughFiles, .names = inexactFormats});
}

constexpr std::array kServingColumns{text("format", kKey), byteSize("cacheBytes"), count("concurrent")};

void fillServing(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const double cacheBytes = std::ceil(config.model.countKvCacheElements(config.contextLength) * config.cacheBits / 8);
  for (const FileType fileType : listEnumerators<FileType>()) {
    const double freeBytes = config.getBudgetBytes() - computeGgufSize(config.model, fileType).bytes;
    table.addRow({fileType, cacheBytes, std::max(0.0, std::floor(freeBytes / cacheBytes))});
  }
}

void deriveServingFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  const auto getFileBytes = [&](FileType fileType) { return computeGgufSize(config.model, fileType).bytes; };
  const FileType smallest = std::ranges::min(listEnumerators<FileType>(), {}, getFileBytes);
  if (getFileBytes(smallest) > config.getBudgetBytes()) {
    findings.push_back({.id = FindingId::noFileFits,
                        .value = getFileBytes(smallest),
                        .bound = config.getBudgetBytes(),
                        .names = Strings{getName(smallest)}});
    return;
  }
  const Row& best =
      *std::ranges::max_element(table.rows, {}, [](const Row& row) { return row.getNumber("concurrent"); });
  findings.push_back({.id = best.getNumber("concurrent") > 0 ? FindingId::mostServed : FindingId::noneServed,
                      .value = best.getNumber("cacheBytes"),
                      .reference = table.rows.front().getNumber("concurrent"),
                      .bound = config.getBudgetBytes(),
                      .count = best.getNumber("concurrent"),
                      .names = Strings{best.getString("format")}});
}

}  // namespace

void addModelTables(Lab& lab) {
  using enum TableListing;
  using enum TableRole;
  using enum TableSource;
  lab.addTable("counts", settings, kCountColumns, fillCounts, {comparable, standard, deriveCountFindings});
  lab.addTable("files", settings, kFileColumns, fillFiles, {comparable, standard, deriveFileFindings});
  lab.addTable("serving", settings, kServingColumns, fillServing, {comparable, standard, deriveServingFindings});
  lab.addFindingIds(kNames<FindingId>);
}

}  // namespace weightlab::sizing
