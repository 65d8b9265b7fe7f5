#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "labs/shared/training_lab.hpp"
#include "labs/sizing/real_model.hpp"
#include "quantization/formats.hpp"

// The compression lab counts the memory of fine-tuning, and trades accuracy against stored bytes over every pair of
// quantization format and setup.
namespace weightlab::compression {

enum class LabError : std::uint8_t { invalidMinimum };
constexpr auto getEnumNames(LabError) { return std::array{"badMinimum"}; }

// clang-format off
enum class FindingId : std::uint8_t {
  smallestPassing, nonePasses, fieldMinimum, generalMinimum, choiceSettled, tooFewToChoose, tooCloseToCall,
  adapterShare, wholeMatrixError, smallBlocksError, baseDiverged,
  realModelMemory, networkMemory, copyBeatsAdapter, adapterBeatsCopy,
};
constexpr auto getEnumNames(FindingId) {
  return std::array{
      "smallestPassing", "nonePasses", "fieldMinimum", "generalMinimum", "choiceSettled", "tooFewToChoose",
      "tooCloseToCall", "adapterShare", "wholeMatrixError", "smallBlocksError", "baseDiverged",
      "realModelMemory", "networkMemory", "copyBeatsAdapter", "adapterBeatsCopy"};
}
// clang-format on

// A value of Config::minAccuracy that means slightly less than the reference series reaches.
inline constexpr double kAutomaticMinimum = -1;

struct AdapterFormat {
  const QuantizationFormat* format = nullptr;  // null for the base model's format
};
inline const char* getName(AdapterFormat choice) { return choice.format != nullptr ? choice.format->name : "same"; }

struct Config final : TrainingLabConfig {
  std::vector<const QuantizationFormat*> formats;
  AdapterFormat adapterFormat;
  int groupSize = 0;
  PerDomain<double> minAccuracy{};
  const QuantizationFormat* blockFormat = nullptr;
  Layer blockLayer = Layer::embedding;
  int blockPage = 0;
  double outlierFactor = 0;
  const sizing::Preset* realModel = nullptr;

  void declareSettings(Settings& settings) override;
  ValidationResult validateSettings(const Settings& settings) const override;
  Cost estimateCost() const override;
  Strings listMemorySettings(const Settings& settings) const override { return listTrainingMemorySettings(settings); }
  ScoreLayout getLayout() const override;
  std::unique_ptr<Run> createRun(Seed runIndex, RunContext context) const override;

  // The Cartesian product of formats and setups, including any duplicates.
  std::vector<Series> listCandidates() const;
  // The format of the tensors that `series` trains on top of its quantized base model.
  const QuantizationFormat& getAdapterFormat(const Series& series) const;
  // The series least affected by quantization: the format with the most bits, fully updated if there is a field domain.
  Series getReferenceSeries() const;

 private:
  Setup getReferenceSetup() const { return {hasFieldDomain() ? Method::full : Method::none}; }
  std::vector<Series> listPreferredSeries() const;
};

class CompressionRun final : public TrainingRun {
 public:
  using TrainingRun::TrainingRun;

  Task computeScores(const LabConfig& labConfig, TableSource source, RunScores& scores, WorkBudget& budget) override;
  const Trial& getInspectedTrial(const TrainingLabConfig& /*labConfig*/) const override { return inspectedTrial_; }
  // Builds the trial of `labConfig.inspectedSeries`, unless it is the retained one.
  Task prepareInspectedTrial(const Config& labConfig, WorkBudget& budget);

  Trial base;  // not quantized

 private:
  Task buildTrial(Trial& trial, Series series, const Config& labConfig, WorkBudget& budget);

  Trial fullUpdate_;     // not quantized
  Trial quantizedBase_;  // in the most recently used format
  Trial inspectedTrial_;
  std::optional<Series> inspectedSeries_;
};

void addMemoryTables(Lab& lab);
void addTradeoffTables(Lab& lab);
void addBlockTables(Lab& lab);
void addInspectionTables(Lab& lab);

}  // namespace weightlab::compression
