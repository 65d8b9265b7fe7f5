#include "session/plan.hpp"

#include <algorithm>
#include <utility>

namespace weightlab {
namespace {

// Scores are copied to the package, back to the core for summaries, and into tables.
constexpr int kScoreCopyCount = 4;

double estimateBytes(const Cost& cost, double runCount, int scoresPerRun) {
  return cost.bytes + kScoreCopyCount * runCount * scoresPerRun * sizeof(double);
}

std::unique_ptr<LabConfig> resolveConfig(const Lab& lab, Settings& settings) {
  std::unique_ptr<LabConfig> config = lab.createConfig();
  config->declareSettings(settings);
  settings.rejectUnknownSettings();
  if (const ValidationResult result = config->validateSettings(settings); !result) {
    settings.errors.push_back(result.error());
  }
  return config;
}

}  // namespace

Plan::Plan(const Lab& plannedLab, std::vector<RawSetting> rawSettings, std::optional<DatasetStats> datasetStats)
    : lab(&plannedLab),
      settings(std::move(rawSettings), datasetStats),
      config(resolveConfig(plannedLab, settings)),
      experiment(config->getExperiment()),
      layout(experiment != nullptr ? experiment->getLayout() : ScoreLayout()),
      cost(config->estimateCost()) {
  const double byteCount = estimateBytes(cost, getRunCount(), layout.countScoresPerRun());
  if (byteCount <= kMemoryLimitBytes) return;
  settings.errors.push_back(
      {ErrorCode::memoryLimitExceeded, config->listMemorySettings(settings), byteCount, kMemoryLimitBytes});
}

Sweep::Sweep(const Plan& plan) {
  if (plan.experiment != nullptr && plan.settings.errors.empty()) validation = addVariants(plan);
}

ValidationResult Sweep::addVariants(const Plan& plan) {
  using enum ErrorCode;
  const Settings& settings = plan.settings;
  const ExperimentConfig& config = *plan.experiment;
  const Numbers& values = config.sweepValues;
  const char* valuesName = settings.getSettingName(values);
  if (config.sweptSetting.empty() != values.empty()) {
    return createError(incompleteSweep, {valuesName, settings.getSettingName(config.sweptSetting)});
  }

  for (int i = 0; i < countItems(values); ++i) {
    if (findIndex(values, values[i]) < i) continue;
    const Setting& swept = *settings.findSetting(config.sweptSetting);
    const SettingValue value = swept.maxItems > 0 ? SettingValue(Numbers{values[i]}) : SettingValue(values[i]);
    if (!swept.isValidValue(value)) return createError(invalidSweepValue, {valuesName, swept.name}, values[i]);
    Plan variant(*plan.lab, settings.replaceRawSetting({swept.name, value}), settings.datasetStats);
    if (!variant.settings.errors.empty()) {
      ValidationError error = variant.settings.errors.front();
      error.names.emplace_back(valuesName);
      return std::unexpected(error);
    }
    const bool isSameAsPrevious =
        !variants.empty() && variants.back().plan.settings.computeRunKey() == variant.settings.computeRunKey();
    runCount = std::max(runCount, variant.getRunCount());
    scoresPerRun += variant.layout.countScoresPerRun();
    cost = {cost.work + (isSameAsPrevious ? 0 : variant.cost.work), std::max(cost.bytes, variant.cost.bytes)};
    variants.push_back({values[i], std::move(variant), isSameAsPrevious});
  }

  const Strings sizeNames{settings.getSettingName(config.runCount), valuesName};
  const double totalRunCount = 1.0 * runCount * countItems(variants);
  if (totalRunCount > kMaxSweptRuns) return createError(sweepTooLong, sizeNames, totalRunCount, kMaxSweptRuns);
  const double byteCount = estimateBytes(cost, runCount, scoresPerRun);
  if (byteCount > kMemoryLimitBytes) return createError(memoryLimitExceeded, sizeNames, byteCount, kMemoryLimitBytes);
  return {};
}

}  // namespace weightlab
