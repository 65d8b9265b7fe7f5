#include "data/split.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace weightlab {
namespace {

using Rows = std::span<const SplitRow>;
using DomainCounts = PerDomain<int>;

int countIds(Rows rows, int SplitRow::* idField) {
  return rows.empty() ? 0 : std::ranges::max(rows, {}, idField).*idField + 1;
}

// A text with far more duplicates than the others would dominate the test set.
int getMaxTestCopies(const std::vector<int>& textIds, const std::vector<int>& copyCounts) {
  std::vector<int> counts;
  counts.reserve(textIds.size());
  for (const int textId : textIds) counts.push_back(copyCounts[textId]);
  std::ranges::sort(counts);
  const int median = counts[(counts.size() - 1) / 2];
  return 2 * median + std::max(2, std::accumulate(counts.begin(), counts.end(), 0) / 10);
}

// Assigns some of one stratum's shuffled `textIds` to the test split: at least one, and never all.
void assignTestTexts(std::vector<int> textIds, const std::vector<int>& copyCounts, double testShare,
                     std::vector<int>& splitByText) {
  if (textIds.empty()) return;
  const int maxCopies = getMaxTestCopies(textIds, copyCounts);
  const bool hasTrainOnlyText = std::erase_if(textIds, [&](int textId) { return copyCounts[textId] > maxCopies; }) > 0;
  double remainingRowCount = 0;
  for (const int textId : textIds) remainingRowCount += testShare * copyCounts[textId];
  const int eligibleCount = countItems(textIds) - (hasTrainOnlyText ? 0 : 1);
  for (int i = 0; i < eligibleCount && (i == 0 || remainingRowCount >= 0.5); ++i) {
    splitByText[textIds[i]] = kTest;
    remainingRowCount -= copyCounts[textIds[i]];
  }
}

// The Split of each text. A text belongs to the stratum (label and domain) of its first row.
std::vector<int> splitByLabel(Rows rows, RandomGenerator& generator, double testShare) {
  std::vector<std::vector<int>> strata(2 * static_cast<std::size_t>(countIds(rows, &SplitRow::label)));
  std::vector<int> copyCounts(countIds(rows, &SplitRow::textId));
  for (const SplitRow& row : rows) {
    if (copyCounts[row.textId]++ == 0) strata[2 * row.label + row.domain].push_back(row.textId);
  }
  std::vector<int> splitByText(copyCounts.size(), kTrain);
  for (std::vector<int>& textIds : strata) {
    generator.shuffleItems(textIds);
    assignTestTexts(textIds, copyCounts, testShare, splitByText);
  }
  return splitByText;
}

DomainCounts countTestRows(Rows rows, const std::vector<int>& splitByText) {
  DomainCounts testCounts{};
  for (const SplitRow& row : rows) testCounts[row.domain] += static_cast<int>(splitByText[row.textId] == kTest);
  return testCounts;
}

// The number of test rows that a domain would get if it were split alone, and the penalty for deviating from it.
class TestQuota {
 public:
  TestQuota(Rows rows, Domain domain, RandomGenerator& generator, double testShare) {
    std::vector<SplitRow> domainRows(rows.begin(), rows.end());
    std::erase_if(domainRows, [&](const SplitRow& row) { return row.domain != domain; });
    rowCount_ = countItems(domainRows);
    targetCount_ = countTestRows(domainRows, splitByLabel(domainRows, generator, testShare))[domain];
  }

  // 0 within the tolerance. The penalty for an empty split exceeds any deviation in both domains together.
  double computePenalty(int testCount) const {
    if (testCount == 0 || testCount == rowCount_) return 3;
    const double tolerance = std::min(targetCount_, rowCount_ - targetCount_) / 4.0;
    return std::max(std::abs(testCount - targetCount_) - tolerance, 0.0) / rowCount_;
  }

 private:
  int rowCount_;
  int targetCount_;
};

// A text in several strata was assigned by its first row only, which can leave a domain with too many, too few or no
// test rows. A greedy local search moves texts between the splits while the penalty decreases.
void rebalanceSplit(Rows rows, RandomGenerator& generator, double testShare, std::vector<int>& splitByText) {
  std::vector<DomainCounts> copyCounts(splitByText.size());
  for (const SplitRow& row : rows) ++copyCounts[row.textId][row.domain];
  const TestQuota field(rows, kField, generator, testShare);
  const TestQuota general(rows, kGeneral, generator, testShare);
  const auto computePenalty = [&](DomainCounts testCounts) {
    return field.computePenalty(testCounts[kField]) + general.computePenalty(testCounts[kGeneral]);
  };

  Indices textIds = createIndices(countItems(splitByText));
  generator.shuffleItems(textIds);
  DomainCounts testCounts = countTestRows(rows, splitByText);
  for (bool hasImproved = true; hasImproved;) {
    hasImproved = false;
    for (const int textId : textIds) {
      const int sign = splitByText[textId] == kTest ? -1 : 1;
      const DomainCounts candidate{testCounts[0] + sign * copyCounts[textId][0],
                                   testCounts[1] + sign * copyCounts[textId][1]};
      if (computePenalty(candidate) >= computePenalty(testCounts)) continue;
      splitByText[textId] = sign > 0 ? kTest : kTrain;
      testCounts = candidate;
      hasImproved = true;
    }
  }
}

bool hasTextInTwoStrata(Rows rows) {
  std::vector<const SplitRow*> firstRows(countIds(rows, &SplitRow::textId));
  return std::ranges::any_of(rows, [&](const SplitRow& row) {
    if (firstRows[row.textId] == nullptr) firstRows[row.textId] = &row;
    return firstRows[row.textId]->domain != row.domain || firstRows[row.textId]->label != row.label;
  });
}

}  // namespace

bool canSplit(Rows rows, Domain domain) {
  std::vector<int> firstTextByLabel(countIds(rows, &SplitRow::label), -1);
  return std::ranges::any_of(rows, [&](const SplitRow& row) {
    if (row.domain != domain) return false;
    if (firstTextByLabel[row.label] < 0) firstTextByLabel[row.label] = row.textId;
    return firstTextByLabel[row.label] != row.textId;
  });
}

std::vector<int> splitRows(Rows rows, Seed seed, double testShare) {
  RandomGenerator generator(seed);
  std::vector<int> splitByText = splitByLabel(rows, generator, testShare);
  if (hasTextInTwoStrata(rows)) rebalanceSplit(rows, generator, testShare, splitByText);
  std::vector<int> splits;
  splits.reserve(rows.size());
  for (const SplitRow& row : rows) splits.push_back(splitByText[row.textId]);
  return splits;
}

}  // namespace weightlab
