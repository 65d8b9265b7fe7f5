#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "data/custom_dataset.hpp"
#include "experiment/lab.hpp"
#include "training/training_cache.hpp"

// The base classes and shared tables of the labs with runs.
namespace weightlab {

inline constexpr double kMaxSeed = 999'999'999'999;

// The per-thread resources of a run. Both outlive it.
struct RunContext {
  const CustomDataset* dataset;  // null for the lesson's corpus
  TrainingCache& cache;
};

// One seeded repetition of an experiment. Its constructor samples the data. The first run is reused under configs that
// differ only in SettingRole::reporting and SettingRole::view, so it must not store those settings.
class Run {
 public:
  virtual ~Run() = default;
  // Sets every score. If `source` is `firstRun` or `trace`, it also retains what the tables of that source need.
  virtual Task computeScores(const LabConfig& config, TableSource source, RunScores& scores, WorkBudget& budget) = 0;
};

struct ExperimentConfig : LabConfig {
  Seed seed = 0;
  int runCount = 0;
  int firstRun = 0;

  Term measure;
  Series compareA;
  Series compareB;
  double tolerance = 0;           // the largest accuracy difference that is treated as none
  std::string_view sweptSetting;  // empty without a sweep
  Numbers sweepValues;

  virtual ScoreLayout getLayout() const = 0;
  virtual std::unique_ptr<Run> createRun(Seed runIndex, RunContext context) const = 0;
  const ExperimentConfig* getExperiment() const final { return this; }

 protected:
  // A lab's first settings: `seed`, `runs` and `firstRun`.
  void declareRunSettings(Settings& settings, int defaultRunCount);
  // Its last settings, for comparisons and sweeps. By default, the first two `preferredSeries` are compared.
  void declareAnalysisSettings(Settings& settings, std::vector<Series> preferredSeries);
  // A choice of one series. The default is the first of `preferredSeries`, or else of the layout, that is in the layout
  // and whose id is not `excludedId`.
  void declareSeries(Settings& settings, Series& field, const char* name, std::vector<Series> preferredSeries,
                     const SettingValue* excludedId = nullptr) const;
};

// Adds the tables `series`, `distribution`, `comparison` and `narrowing`.
void addMultiRunTables(Lab& lab);

}  // namespace weightlab
