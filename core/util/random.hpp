#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace weightlab {

// Derived seeds exceed 2^32, and the first shift of the seed hash reads those upper bits.
using Seed = std::uint64_t;

// The seed offset between runs whose random sequences must be independent.
inline constexpr Seed kRunStride = 1000003;

// The lessons' generator: a 32-bit linear congruential generator with a hashed seed.
class RandomGenerator {
 public:
  explicit RandomGenerator(Seed seed) {
    std::uint32_t hash = static_cast<std::uint32_t>(seed ^ (seed >> 16)) * 2246822507U;
    hash = (hash ^ (hash >> 13)) * 3266489909U;
    state_ = hash ^ (hash >> 16);
  }

  // Uniform in [0, 1).
  double nextUniform() {
    state_ = state_ * 1664525U + 1013904223U;
    return state_ / 4294967296.0;
  }

  int nextIndex(std::size_t count) { return static_cast<int>(nextUniform() * static_cast<double>(count)); }

  int sampleCategorical(std::span<const double> probabilities) {
    const double uniform = nextUniform();
    double cumulative = 0;
    int index = 0;
    for (const double probability : probabilities.first(probabilities.size() - 1)) {
      cumulative += probability;
      if (uniform < cumulative) break;
      ++index;
    }
    return index;
  }

  // std::shuffle differs between standard libraries, and results must be reproducible.
  void shuffleItems(std::span<int> items) {
    for (std::size_t remaining = items.size(); remaining > 1; --remaining)
      std::swap(items[remaining - 1], items[nextIndex(remaining)]);
  }

 private:
  std::uint32_t state_;
};

}  // namespace weightlab
