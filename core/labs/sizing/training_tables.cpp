// Training memory by method and by phase, and the changes that would make it fit the budget.
#include <algorithm>
#include <array>
#include <ranges>
#include <string>

#include "labs/sizing/remedies.hpp"
#include "labs/sizing/sizing.hpp"

namespace weightlab::sizing {
namespace {

using namespace column;

// clang-format off
enum class FindingId : std::uint8_t {
  trainingMayFit, largestBatch, noTrainingFits, trainingNotModelled, logitsDominate, singleRemedies, combinedRemedies, noRemedy,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{"trainingMayFit", "largestBatch", "noTrainingFits", "trainingNotModelled", "logitsDominate", "singleRemedies",
                    "combinedRemedies", "noRemedy"};
}
// clang-format on

constexpr Column kTrainingMethod = term("method", kNames<TrainingMethod>, kKey);

// None for a mixture of experts, whose training is not modelled.
std::vector<BudgetSearch> listSearches(const Config& config) {
  std::vector<BudgetSearch> searches;
  if (config.model.hasExperts()) return searches;
  for (const TrainingMethod method : listEnumerators<TrainingMethod>()) {
    searches.push_back({config.model, method, config.getBudgetBytes()});
  }
  return searches;
}

constexpr std::array kTrainingColumns{kTrainingMethod,       byteSize("weights"),     byteSize("gradients"),
                                      byteSize("optimizer"), byteSize("activations"), count("logits", kChartOnly),
                                      byteSize("total"),     byteSize("required"),    flag("fits"),
                                      count("maxBatchSize")};

void fillTraining(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  for (const BudgetSearch& search : listSearches(config)) {
    const TrainingMemory memory = estimateTrainingMemory(config.model, search.method, config.training);
    const auto getActivationBytes = [](const PhaseMemory& phase) { return phase.activations + phase.logits; };
    const PhaseMemory largest = std::ranges::max(memory.phases, {}, getActivationBytes);
    table.addRow({search.method, memory.weights, memory.gradients, memory.optimizer, getActivationBytes(largest),
                  largest.logits, memory.computeTotal(), memory.computeRequired(),
                  search.isWithinBudget(config.training), search.findMaxBatchSize(config.training)});
  }
}

void deriveTrainingFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  if (table.rows.empty()) {
    findings.push_back({.id = FindingId::trainingNotModelled});
    return;
  }
  const Row& lightest =
      *std::ranges::min_element(table.rows, {}, [](const Row& row) { return row.getNumber("required"); });
  Strings fittingMethods;
  for (const Row& row : table.rows) {
    if (row.getFlag("fits")) fittingMethods.push_back(row.getString("method"));
  }
  findings.push_back({.id = fittingMethods.empty() ? FindingId::noTrainingFits : FindingId::trainingMayFit,
                      .bound = inputs.getConfig<Config>().getBudgetBytes(),
                      .count = lightest.getNumber("required"),
                      .names = fittingMethods});
  const Strings lightestMethod{lightest.getString("method")};
  if (lightest.getFlag("fits")) {
    findings.push_back(
        {.id = FindingId::largestBatch, .count = lightest.getNumber("maxBatchSize"), .names = lightestMethod});
  }
  const double logitShare = lightest.getNumber("logits") / lightest.getNumber("activations");
  if (logitShare > 0.5) {
    findings.push_back({.id = FindingId::logitsDominate,
                        .value = lightest.getNumber("logits"),
                        .share = logitShare,
                        .names = lightestMethod});
  }
}

constexpr std::array kPhaseColumns{kTrainingMethod,       term("phase", kNames<Phase>, kKey),
                                   byteSize("weights"),   byteSize("optimizer"),
                                   byteSize("gradients"), byteSize("saved"),
                                   byteSize("logits"),    byteSize("total"),
                                   byteSize("margin"),    flag("peak")};

void fillPhases(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  for (const BudgetSearch& search : listSearches(config)) {
    const TrainingMemory memory = estimateTrainingMemory(config.model, search.method, config.training);
    for (const Phase phase : listEnumerators<Phase>()) {
      const PhaseMemory& live = memory.phases[std::to_underlying(phase)];
      const double total = memory.weights + memory.optimizer + live.sumBytes();
      table.addRow({search.method, phase, memory.weights, memory.optimizer, live.gradients, live.activations,
                    live.logits, total, computeMargin(total), &live == &memory.findPeakPhase()});
    }
  }
}

constexpr std::array kRemedyColumns{kTrainingMethod,      term("change", kNames<Remedy>, kKey),
                                    text("newValue"),     byteSize("saving"),
                                    byteSize("required"), flag("fits")};

std::string formatNewValue(const RemedyStep& step) {
  const TrainingSetup& setup = step.setup;
  const std::array<std::string, kNames<Remedy>.size()> values{
      getName(setup.checkpointing), std::to_string(setup.batchSize), getName(setup.optimizer),
      std::to_string(setup.sequenceLength), std::to_string(setup.rank)};
  return values[std::to_underlying(step.remedy)];
}

// Empty if a method fits already. Lists every single change that suffices, or else one combination for the lightest
// method that has one.
void fillRemedies(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<Config>();
  const std::vector<BudgetSearch> searches = listSearches(config);
  if (std::ranges::any_of(searches, [&](const BudgetSearch& search) { return search.isWithinBudget(config.training); }))
    return;
  const auto addSteps = [&](const BudgetSearch& search, const std::vector<RemedyStep>& steps) {
    for (const RemedyStep& step : steps) {
      table.addRow({search.method, step.remedy, formatNewValue(step), step.savedBytes, step.requiredBytes,
                    step.requiredBytes <= search.budgetBytes});
    }
  };
  for (const BudgetSearch& search : searches) addSteps(search, search.listSingleRemedies(config.training));
  for (const BudgetSearch& search : searches | std::views::reverse) {
    if (table.rows.empty()) addSteps(search, search.listCombinedRemedies(config.training));
  }
}

void deriveRemedyFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  const auto& config = inputs.getConfig<Config>();
  if (!table.rows.empty()) {
    const Row& first = table.rows.front();
    findings.push_back(first.getFlag("fits")
                           ? Finding{.id = FindingId::singleRemedies}
                           : Finding{.id = FindingId::combinedRemedies, .names = Strings{first.getString("method")}});
    return;
  }
  const std::vector<BudgetSearch> searches = listSearches(config);
  const auto isTooLarge = [&](const BudgetSearch& search) { return !search.isWithinBudget(config.training); };
  if (!searches.empty() && std::ranges::all_of(searches, isTooLarge)) findings.push_back({.id = FindingId::noRemedy});
}

}  // namespace

void addTrainingTables(Lab& lab) {
  using enum TableListing;
  using enum TableRole;
  using enum TableSource;
  lab.addTable("training", settings, kTrainingColumns, fillTraining, {comparable, standard, deriveTrainingFindings});
  lab.addTable("remedies", settings, kRemedyColumns, fillRemedies, {detail, standard, deriveRemedyFindings});
  lab.addTable("phases", settings, kPhaseColumns, fillPhases, {comparable, onRequest});
  lab.addFindingIds(kNames<FindingId>);
}

}  // namespace weightlab::sizing
