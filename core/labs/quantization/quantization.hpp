#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "data/lesson_texts.hpp"
#include "experiment/experiment.hpp"
#include "quantization/formats.hpp"
#include "quantization/uniform_grid.hpp"

// The quantization lab rounds a table of weights to fewer bits, and measures accuracy and serving capacity.
namespace weightlab::quantization {

inline constexpr double kBitsPerGigabyte = 8e9;
// The bit width that the lesson examines most closely, and the range of its grid.
inline constexpr int kLessonBits = 4;
inline constexpr double kLessonRangeLow = 0;
inline constexpr double kLessonRangeHigh = 2;

// One prediction, evaluated at three granularities. Unscoped, because it indexes arrays.
enum ClassificationTask : std::uint8_t { kTopic, kTeam, kUrgency };
constexpr auto getEnumNames(ClassificationTask) { return std::array{"topic", "team", "urgency"}; }
inline constexpr std::array kTasks{kTopic, kTeam, kUrgency};

enum class Variation : std::uint8_t { weightsAndRequests };
constexpr auto getEnumNames(Variation) { return std::array{"weightsAndRequests"}; }

enum class LabError : std::uint8_t { emptyRange };
constexpr auto getEnumNames(LabError) { return std::array{"emptyRange"}; }

using TopicRow = std::array<double, lesson::kTopicCount>;
using TaskRow = std::array<double, kTasks.size()>;

struct Config final : ExperimentConfig {
  std::vector<int> bitWidths;
  int requestCount = 0;
  double suffixShare = 0;
  double rangeLow = 0;
  double rangeHigh = 0;
  std::vector<int> marginBitWidths;
  std::vector<int> collapseBitWidths;
  std::string_view token;
  std::vector<int> tokenBitWidths;
  std::int64_t parameterCount = 0;
  std::int64_t stateSizePerRequest = 0;  // in values
  int stateBits = 0;                     // 0 means the weights' bit width
  std::int64_t budgetBits = 0;
  int gridBits = 0;
  double outlierFactor = 0;
  int blockSize = 0;
  const QuantizationFormat* levelFormat = nullptr;
  std::string sentence;

  void declareSettings(Settings& settings) override;
  ValidationResult validateSettings(const Settings& settings) const override;
  Cost estimateCost() const override;
  ScoreLayout getLayout() const override;
  std::unique_ptr<Run> createRun(Seed runIndex, RunContext context) const override;

  UniformGrid createGrid(int bits) const { return {rangeLow, rangeHigh, bits}; }
  double countWeightBits(int bits) const { return static_cast<double>(parameterCount * bits); }
  // The requests whose state fits in the budget beside the weights. `requestStateBits` is interpreted like `stateBits`.
  std::int64_t countConcurrentRequests(int weightBits, int requestStateBits) const;
};

// The lesson's model is a (tokens, topics) weight table. A text's score for a topic is the maximum over its tokens.
class QuantizationRun final : public Run {
 public:
  QuantizationRun(const Config& config, Seed runIndex);

  Task computeScores(const LabConfig& labConfig, TableSource source, RunScores& scores, WorkBudget& budget) override;

  // `token` must be in the vocabulary.
  const TopicRow& getTokenWeights(std::string_view token) const;
  // Rounding is monotonic, so rounding these scores is equivalent to scoring with rounded weights.
  TopicRow scoreText(const TokenIds& tokenIds) const;
  // Each of these applies to the weights rounded to `grid`.
  TaskRow computeAccuracies(const UniformGrid& grid) const;
  int countDistinctValues(const UniformGrid& grid) const;
  int countErasedRows(const UniformGrid& grid) const;

  struct Request {
    std::string_view text;
    TopicRow scores;
    int topic;
    int copyCount;
  };

  std::vector<TopicRow> weights;  // by token id
  std::vector<Request> distinctRequests;
  int requestCount;
  std::vector<float> trainedWeights;  // of the adaptation lab's network; computed by a Prerequisite
};

// In alphabetical order.
const Vocabulary& getVocabulary();
// The topic with the highest score. Ties go to the alphabetically first name.
int predictTopic(const TopicRow& scores);
TopicRow roundRow(TopicRow row, const UniformGrid& grid);
// True if all topics have the same weight.
bool isErased(const TopicRow& row);
// The score of the predicted topic minus the highest score of a topic in another class of `task`, at 16 bits.
double computeMargin(const QuantizationRun::Request& request, ClassificationTask task, const Config& config);
// The two formats whose levels are compared.
std::vector<const QuantizationFormat*> listLevelFormats();

void addLessonTables(Lab& lab);
void addDetailTables(Lab& lab);
void addArithmeticTables(Lab& lab);
void addScaleTables(Lab& lab);

}  // namespace weightlab::quantization
