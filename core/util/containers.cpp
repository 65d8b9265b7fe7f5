#include "util/containers.hpp"

#include <cstdint>
#include <functional>
#include <numeric>

namespace weightlab {

Indices createIndices(int count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);  // NOLINT(modernize-use-ranges): libc++ 19 lacks ranges::iota
  return indices;
}

Indices sampleEvenly(const Indices& items, int maxCount) {
  Indices sample(std::min(countItems(items), maxCount));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = items[std::uint64_t{i} * items.size() / sample.size()];
  return sample;
}

Indices sortIndicesDescending(const Numbers& keys) {
  Indices indices = createIndices(countItems(keys));
  std::ranges::stable_sort(indices, std::greater(), [&](int index) { return keys[index]; });
  return indices;
}

void sortUnique(Indices& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace weightlab
