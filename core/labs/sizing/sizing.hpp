#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "experiment/lab.hpp"
#include "labs/sizing/presets.hpp"
#include "labs/sizing/training_memory.hpp"

// The sizing lab applies the lessons' parameter and memory counts to real models. It has no seed and no runs.
namespace weightlab::sizing {

enum class LabError : std::uint8_t { notDivisible, notInArchitecture, tooManyLayers, noAdaptableTarget };
constexpr auto getEnumNames(LabError) {
  return std::array{"notDivisible", "notInArchitecture", "tooManyLayers", "noAdaptableTarget"};
}

struct Config final : LabConfig {
  const Preset* preset = nullptr;
  Transformer model;  // the preset, with the user's overrides
  Toggle multimodal = Toggle::off;
  std::string repository;
  TrainingSetup training;
  int domainCount = 0;
  int contextLength = 0;
  int cacheBits = 0;
  double budgetBits = 0;

  double getBudgetBytes() const { return std::floor(budgetBits / 8); }

  void declareSettings(Settings& settings) override;
  ValidationResult validateSettings(const Settings& settings) const override;
  Cost estimateCost() const override { return {100'000, 100'000}; }

 private:
  void declareShape(Settings& settings);
};

void addModelTables(Lab& lab);
void addTrainingTables(Lab& lab);
void addAdapterTables(Lab& lab);

}  // namespace weightlab::sizing
