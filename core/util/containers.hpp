#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

namespace weightlab {

using Numbers = std::vector<double>;
using Strings = std::vector<std::string>;
using Indices = std::vector<int>;

// An undefined number, such as the accuracy of a diverged run. The package exposes it as null.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

// The size of `items` as an int, the type of every index in the core.
constexpr int countItems(const auto& items) { return static_cast<int>(items.size()); }

// The index of the first element equal to `item`, or -1.
int findIndex(const auto& items, const auto& item) {
  const auto found = std::find(items.begin(), items.end(), item);
  return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

// The indices 0 to count - 1.
Indices createIndices(int count);
// At most `maxCount` evenly spaced elements of `items`.
Indices sampleEvenly(const Indices& items, int maxCount);
// A stable argsort: the indices of `keys`, from the largest key to the smallest.
Indices sortIndicesDescending(const Numbers& keys);
// Sorts `items` and removes duplicates.
void sortUnique(Indices& items);

}  // namespace weightlab
