#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "experiment/experiment.hpp"

namespace weightlab {

inline constexpr double kMemoryLimitBytes = 1e9;
inline constexpr double kMaxSweptRuns = 100'000;  // summed over all values

// A lab with its resolved config. It may run only if `settings.errors` is empty.
struct Plan {
  Plan(const Lab& plannedLab, std::vector<RawSetting> rawSettings, std::optional<DatasetStats> datasetStats);

  int getRunCount() const { return experiment != nullptr ? experiment->runCount : 0; }

  const Lab* lab;
  Settings settings;
  std::shared_ptr<const LabConfig> config;  // shared by copies, because `settings` holds its members' addresses
  const ExperimentConfig* experiment;       // `config`, or null for a lab without runs
  ScoreLayout layout;
  Cost cost;
};

// One variant of a plan per value of its swept setting; none if it has no sweep. Run i of a sweep is run i of every
// variant, and its scores are the concatenation of theirs.
struct Sweep {
  explicit Sweep(const Plan& plan);

  struct Variant {
    double value;
    Plan plan;
    bool isSameAsPrevious;  // its runs give the same scores as those of the previous variant
  };

  std::vector<Variant> variants;
  int runCount = 0;  // the maximum over the variants
  int scoresPerRun = 0;
  Cost cost;  // assuming that the variants share no training
  ValidationResult validation;

 private:
  ValidationResult addVariants(const Plan& plan);
};

}  // namespace weightlab
