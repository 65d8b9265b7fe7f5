// The size and composition of the first run's corpus, and its defects.
#include <algorithm>
#include <array>

#include "labs/shared/training_lab.hpp"

namespace weightlab {
namespace {

using namespace column;

std::vector<int> countByLabel(const ExampleSet& exampleSet, const ExampleIndices& indices) {
  std::vector<int> counts(exampleSet.labelNames.size());
  for (const int index : indices) ++counts[exampleSet.examples[index].label];
  return counts;
}

std::span<const SkippedRowGroup> getSkippedRows(const TrainingRun& run) {
  return run.dataset == nullptr ? std::span<const SkippedRowGroup>() : run.dataset->getSkippedRows();
}

constexpr std::array kDataColumns{term("domain", kNames<Domain>, kKey),
                                  count("train"),
                                  count("test"),
                                  count("setAside"),
                                  count("classes"),
                                  count("vocabulary"),
                                  accuracy("baseline"),
                                  count("seen"),
                                  count("rare")};

void fillData(const TableInputs& inputs, Table& table) {
  const auto& run = inputs.getRun<TrainingRun>();
  const std::vector<Example>& examples = run.getExampleSet().examples;
  // A label with a single row is often a typo, or a totals row at the end of the file.
  std::vector<int> rowCountByLabel(run.shape.classCount);
  for (const Example& example : examples) ++rowCountByLabel[example.label];
  std::vector<char> isTrainingText(examples.size());
  for (const ExampleIndices& indices : run.corpus.train) {
    for (const int index : indices) isTrainingText[examples[index].textId] = 1;
  }
  for (const Domain domain : {kGeneral, kField}) {
    const ExampleIndices& test = run.corpus.test[domain];
    if (test.empty()) continue;
    int skippedCount = 0;
    for (const SkippedRowGroup& group : getSkippedRows(run))
      skippedCount += group.domain == domain ? group.rowCount : 0;
    int leakedCount = 0;
    for (const int index : test) leakedCount += isTrainingText[examples[index].textId];
    const double majorityCount = std::ranges::max(countByLabel(run.getExampleSet(), test));
    table.addRow({domain, run.corpus.train[domain].size(), test.size(), skippedCount, run.shape.classCount,
                  run.shape.vocabularySize, majorityCount / countItems(test), leakedCount,
                  std::ranges::count(rowCountByLabel, 1)});
  }
}

constexpr std::array kSkippedRowColumns{term("reason", kNames<SkipReason>, kKey), text("value", kKey), count("rows"),
                                        text("lines")};

void fillSkippedRows(const TableInputs& inputs, Table& table) {
  for (const SkippedRowGroup& group : getSkippedRows(inputs.getRun<TrainingRun>())) {
    table.addRow({group.reason, group.value, group.rowCount, group.lines});
  }
}

// True for a label such as "0,2" if "0" or "2" is also a label.
bool isMultiLabel(std::string_view label, const Strings& labelNames) {
  constexpr std::string_view kSeparators = ",;|";
  if (label.find_first_of(kSeparators) == std::string_view::npos) return false;
  for (std::size_t start = 0; start < label.size();) {
    const std::size_t end = std::min(label.find_first_of(kSeparators, start), label.size());
    if (findIndex(labelNames, label.substr(start, end - start)) >= 0) return true;
    start = label.find_first_not_of(' ', end + 1);
  }
  return false;
}

enum class Notice : std::uint8_t { neverTrained, neverTested, multiLabel };
constexpr auto getEnumNames(Notice) { return std::array{"neverTrained", "neverTested", "severalLabels"}; }

constexpr std::array kNoticeColumns{term("notice", kNames<Notice>, kKey), count("classes"), count("rows"),
                                    text("labels")};

// Label defects that make an accuracy misleading.
void fillNotices(const TableInputs& inputs, Table& table) {
  constexpr int kMaxListedLabels = 10;
  const auto& run = inputs.getRun<TrainingRun>();
  const Strings& labelNames = run.getExampleSet().labelNames;
  const auto countBothDomains = [&](const PerDomain<ExampleIndices>& split) {
    ExampleIndices indices = split[kField];
    indices.append_range(split[kGeneral]);
    return countByLabel(run.getExampleSet(), indices);
  };
  const std::vector<int> trainCounts = countBothDomains(run.corpus.train);
  const std::vector<int> testCounts = countBothDomains(run.corpus.test);
  const auto hasNotice = [&](int label, Notice notice) {
    if (notice == Notice::neverTrained) return trainCounts[label] == 0 && testCounts[label] > 0;
    if (notice == Notice::neverTested) return testCounts[label] == 0 && trainCounts[label] > 0;
    return isMultiLabel(labelNames[label], labelNames);
  };
  for (const Notice notice : listEnumerators<Notice>()) {
    int labelCount = 0;
    int rowCount = 0;
    std::string labelList;
    for (int label = 0; label < countItems(labelNames); ++label) {
      if (!hasNotice(label, notice)) continue;
      rowCount += trainCounts[label] + testCounts[label];
      if (labelCount <= kMaxListedLabels) {
        labelList += (labelCount > 0 ? " · " : "") + (labelCount < kMaxListedLabels ? labelNames[label] : "…");
      }
      ++labelCount;
    }
    if (labelCount > 0) table.addRow({notice, labelCount, rowCount, labelList});
  }
}

constexpr std::array kLabelColumns{text("label", kKey), count("generalTrain"), count("generalTest"),
                                   count("fieldTrain"), count("fieldTest")};

void fillLabels(const TableInputs& inputs, Table& table) {
  const auto& run = inputs.getRun<TrainingRun>();
  const ExampleSet& exampleSet = run.getExampleSet();
  const std::array counts{
      countByLabel(exampleSet, run.corpus.train[kGeneral]), countByLabel(exampleSet, run.corpus.test[kGeneral]),
      countByLabel(exampleSet, run.corpus.train[kField]), countByLabel(exampleSet, run.corpus.test[kField])};
  for (int label = 0; label < run.shape.classCount; ++label) {
    table.addRow(
        {exampleSet.labelNames[label], counts[0][label], counts[1][label], counts[2][label], counts[3][label]});
  }
}

constexpr std::array kDatasetColumns{text("text"), text("label"), text("domain"), text("split")};

// In the format of a custom dataset file, so that it can be imported again.
void fillDataset(const TableInputs& inputs, Table& table) {
  constexpr int kMaxFileRows = 250'000;
  const auto& run = inputs.getRun<TrainingRun>();
  for (const Domain domain : {kGeneral, kField}) {
    for (const bool isTraining : {true, false}) {
      for (const int index : (isTraining ? run.corpus.train : run.corpus.test)[domain]) {
        if (countItems(table.rows) == kMaxFileRows) return;
        const Example& example = run.getExampleSet().examples[index];
        table.addRow({example.text, run.getExampleSet().labelNames[example.label], getFileDomainName(domain),
                      isTraining ? "train" : "test"});
      }
    }
  }
}

}  // namespace

void addCorpusTables(Lab& lab) {
  using enum TableListing;
  using enum TableRole;
  using enum TableSource;
  lab.addTable("data", records, kDataColumns, fillData, {comparable, standardWithCustomDataset});
  lab.addTable("setAside", records, kSkippedRowColumns, fillSkippedRows, {detail, standardWithCustomDataset});
  lab.addTable("notices", records, kNoticeColumns, fillNotices, {detail, standardWithCustomDataset});
  lab.addTable("labels", records, kLabelColumns, fillLabels, {comparable});
  lab.addTable("dataset", records, kDatasetColumns, fillDataset, {download});
}

}  // namespace weightlab
