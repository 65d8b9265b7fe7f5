#include "experiment/experiment.hpp"

#include <algorithm>

namespace weightlab {

using enum SettingRole;

void ExperimentConfig::declareRunSettings(Settings& settings, int defaultRunCount) {
  settings.declareInteger(seed, "seed", 20260218, 0, kMaxSeed);
  settings.declareInteger(runCount, "runs", defaultRunCount, 1, 10'000, {.role = SettingRole::runCount});
  settings.declareInteger(firstRun, "firstRun", 0, 0, 999'999'999, {.role = sampling});
}

void ExperimentConfig::declareAnalysisSettings(Settings& settings, std::vector<Series> preferredSeries) {
  const std::vector<Term> measures = getLayout().measures;
  settings.declareChoice(measure, "measure", measures.front(), measures,
                         {.role = view, .dependency = Dependency::layout});

  constexpr const char* kCompareB = "compareB";
  declareSeries(settings, compareA, "compareA", preferredSeries, settings.findRawValue(kCompareB));
  if (preferredSeries.size() > 1) std::swap(preferredSeries[0], preferredSeries[1]);
  const SettingValue compareAId = getName(compareA);
  declareSeries(settings, compareB, kCompareB, preferredSeries, &compareAId);
  settings.declareReal(tolerance, "tolerance", 0.01, 0, 1, {.role = view});

  std::vector<std::string_view> sweepableNames{""};
  for (const Setting& setting : settings.declarations) {
    const bool isNumeric = setting.type == SettingType::integer || setting.type == SettingType::real;
    if (isNumeric && setting.role != reporting && setting.role != view) sweepableNames.emplace_back(setting.name);
  }
  settings.declareChoice(sweptSetting, "sweep", "", sweepableNames, {.role = view, .choiceKind = ChoiceKind::settings});
  settings.declareReal(sweepValues, "sweepValues", Numbers(), -1000, kMaxSeed, {.role = view});
}

void ExperimentConfig::declareSeries(Settings& settings, Series& field, const char* name,
                                     std::vector<Series> preferredSeries, const SettingValue* excludedId) const {
  const ScoreLayout layout = getLayout();
  preferredSeries.append_range(layout.series);
  const auto found = std::ranges::find_if(preferredSeries, [&](const Series& series) {
    return layout.hasSeries(series) && (excludedId == nullptr || *excludedId != getName(series));
  });
  settings.declareChoice(field, name, found == preferredSeries.end() ? layout.series.front() : *found, layout.series,
                         {.role = view, .dependency = Dependency::layout, .choiceKind = ChoiceKind::series});
}

}  // namespace weightlab
