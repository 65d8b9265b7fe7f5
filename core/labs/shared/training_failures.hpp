#pragma once

#include <cstdint>
#include <span>

#include "labs/shared/training_lab.hpp"

// Findings about trainings that diverged or collapsed, and about the settings that are likely to prevent it.
namespace weightlab {

// clang-format off
enum class FailureFindingId : std::uint8_t {
  blewUp, pretrainingBlewUp, collapsed, someDiverged, someCollapsed, sweepFailures,
  lowerAlpha, lowerRate, lowerReplay,
};
constexpr auto getEnumNames(FailureFindingId) {
  return std::array{
      "blewUp", "pretrainingBlewUp", "collapsed", "someDiverged", "someCollapsed", "sweepFailures",
      "lowerAlpha", "lowerRate", "lowerReplay"};
}
// clang-format on

// Each adds its findings about the failures, followed by the advice. None adds anything if no training failed.

// Reports the first of `trials` that diverged, or else the first that collapsed. `runTrials` are the first run's
// trials, the base model first. All have learning curves, except that a base model that is not in `trials` may not.
void deriveTrialFailures(const TableInputs& inputs, std::span<const Trial> trials, std::span<const Trial> runTrials,
                         Findings& findings);
// For a table of TableSource::allRuns.
void deriveRunFailures(const TableInputs& inputs, const Table& table, Findings& findings);
// The findings of every sweep, then those of the swept value with the most failures.
void deriveTrainingSweepFindings(const TableInputs& inputs, const Table& table, Findings& findings);

}  // namespace weightlab
