#include "labs/shared/inspection.hpp"

#include <algorithm>
#include <utility>

#include "labs/shared/text_tables.hpp"

namespace weightlab {
namespace {

using namespace column;

constexpr int kMaxListedRecords = 200;
constexpr int kMaxListedLabels = 5;

// One row per distinct pair of test text and label, the misclassified ones first.
void fillRecords(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<TrainingLabConfig>();
  const auto& run = inputs.getRun<TrainingRun>();
  const Trial& trial = run.getInspectedTrial(config);
  if (trial.hasDiverged) return;
  const Domain domain = config.inspectedDomain;
  const auto& [vocabulary, labelNames, examples] = run.getExampleSet();
  std::vector<int> unlistedCounts = run.testCounts[domain];
  for (const bool isCorrect : {false, true}) {
    for (int i = 0; i < countItems(examples) && countItems(table.rows) < kMaxListedRecords; ++i) {
      const Example& example = examples[i];
      const int prediction = trial.predictions[domain][i];
      if (unlistedCounts[i] == 0 || (prediction == example.label) != isCorrect) continue;
      int copyCount = 0;
      for (const int index : run.distinctTestExamples[domain]) {
        const bool isDuplicate = examples[index].textId == example.textId && examples[index].label == example.label;
        if (isDuplicate) copyCount += std::exchange(unlistedCounts[index], 0);
      }
      table.addRow({example.text, labelNames[example.label], labelNames[prediction], copyCount, isCorrect});
    }
  }
}

constexpr std::array kConfusionColumns{text("label", kKey), text("answer", kKey), count("count"), real("share")};

// Only the nonzero cells, because a large confusion matrix is sparse.
void fillConfusion(const TableInputs& inputs, Table& table) {
  const auto& config = inputs.getConfig<TrainingLabConfig>();
  const auto& run = inputs.getRun<TrainingRun>();
  const Trial& trial = run.getInspectedTrial(config);
  if (trial.hasDiverged) return;
  const auto& [vocabulary, labelNames, examples] = run.getExampleSet();
  const int classCount = countItems(labelNames);
  std::vector<int> cells(labelNames.size() * labelNames.size());
  const std::mdspan counts(cells.data(), classCount, classCount);  // (label, prediction)
  std::vector<int> totals(classCount);
  for (const int index : run.corpus.test[config.inspectedDomain]) {
    ++counts[examples[index].label, trial.predictions[config.inspectedDomain][index]];
    ++totals[examples[index].label];
  }
  for (int label = 0; label < classCount; ++label) {
    for (int prediction = 0; prediction < classCount; ++prediction) {
      const double count = counts[label, prediction];
      if (count > 0) table.addRow({labelNames[label], labelNames[prediction], count, count / totals[label]});
    }
  }
}

void deriveConfusionFindings(const TableInputs& inputs, const Table& table, Findings& findings) {
  using enum TrainingFindingId;
  const Series& inspected = inputs.getConfig<TrainingLabConfig>().inspectedSeries;
  if (table.rows.empty()) {
    findings.push_back({.id = inspectedDiverged, .series = inspected});
    return;
  }
  const auto countErrors = [](const Row& row) {
    return row.getString("label") == row.getString("answer") ? 0 : row.getNumber("count");
  };
  double errorCount = 0;
  for (const Row& row : table.rows) errorCount += countErrors(row);
  if (errorCount == 0) {
    findings.push_back({.id = noMistakes, .series = inspected});
    return;
  }
  const Row& mostFrequent = *std::ranges::max_element(table.rows, {}, countErrors);
  findings.push_back({.id = commonestMistake,
                      .series = inspected,
                      .count = mostFrequent.getNumber("count"),
                      .outOf = errorCount,
                      .names = Strings{mostFrequent.getString("label"), mostFrequent.getString("answer")}});
}

void fillSentenceTokens(const TableInputs& inputs, Table& table) {
  addSentenceTokens(inputs.getConfig<TrainingLabConfig>().sentence,
                    inputs.getRun<TrainingRun>().getExampleSet().vocabulary, table);
}

}  // namespace

void addErrorTables(Lab& lab, const Prerequisite* prerequisite) {
  lab.addTable("records", TableSource::firstRun, kRecordColumns, fillRecords, {.prerequisite = prerequisite});
  lab.addTable("confusion", TableSource::firstRun, kConfusionColumns, fillConfusion,
               {.deriveFindings = deriveConfusionFindings, .prerequisite = prerequisite});
}

void addSentenceTokenTable(Lab& lab) {
  lab.addTable("pieces", TableSource::records, kSentenceTokenColumns, fillSentenceTokens);
}

std::optional<Prediction> predictSentence(const Trial& trial, const TableInputs& inputs) {
  const auto& run = inputs.getRun<TrainingRun>();
  const TokenIds tokenIds = run.getExampleSet().vocabulary.encodeText(inputs.getConfig<TrainingLabConfig>().sentence);
  if (tokenIds.empty()) return std::nullopt;
  Prediction prediction;
  if (trial.hasDiverged) return prediction;
  const Numbers probabilities = run.predictProbabilities(trial.model, tokenIds);
  for (const int label : sortIndicesDescending(probabilities)) {
    if (countItems(prediction.labels) == kMaxListedLabels) break;
    prediction.labels.push_back(run.getExampleSet().labelNames[label]);
    prediction.probabilities.push_back(probabilities[label]);
  }
  return prediction;
}

}  // namespace weightlab
