#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "util/enum_names.hpp"

namespace weightlab::sizing {

enum class Toggle : std::uint8_t { off, on };
constexpr auto getEnumNames(Toggle) { return std::array{"off", "on"}; }

enum class Embeddings : std::uint8_t { tied, separate };
constexpr auto getEnumNames(Embeddings) { return std::array{"tied", "separate"}; }

inline constexpr int kMaxLayerCount = 1000;

// The values of a config.json that determine tensor shapes.
struct Shape {
  int layerCount = 0;
  int hiddenSize = 0;
  int intermediateSize = 0;
  int headCount = 0;
  int kvHeadCount = 0;  // in a default shape, 0 means headCount
  int headDim = 0;      // in a default shape, 0 means hiddenSize / headCount
  int vocabularySize = 0;
  Embeddings embeddings = Embeddings::separate;
  int slidingWindow = 0;  // in tokens; 0 if every layer attends to the whole context
  int expertCount = 0;
  int expertIntermediateSize = 0;
  Toggle logitSoftcap = Toggle::off;
  Toggle attentionBias = Toggle::off;
  Toggle mlpBias = Toggle::off;
  int slidingLayerCount = 0;
  int denseLayerCount = 0;  // layers of a mixture of experts that have one plain MLP
};

enum class WindowSupport : std::uint8_t {
  none,
  always,  // whenever `sliding_window` is not null
  optIn,   // only if `use_sliding_window` is true as well
};

// How one transformers `model_type` differs from Llama without biases.
struct Architecture {
  const char* name;
  Shape defaults;  // transformers' value for each key that a config.json omits
  bool hasQkvBias = false;
  bool allowsAttentionBias = false;  // on q, k, v and o
  bool allowsMlpBias = false;
  bool allowsLogitSoftcap = false;
  bool hasQkNorm = false;
  bool hasGemmaNorms = false;  // a norm after each block as well as before it, all scaled in float32
  bool hasFusedProjections = false;
  bool hasSeparateExpertSize = false;  // experts have their own width, and some layers may be dense
  WindowSupport window = WindowSupport::none;
  int fullAttentionPeriod = 0;  // every nth layer ignores the window
  int firstSlidingLayer = 0;

  constexpr bool hasExperts() const { return defaults.expertCount > 0; }
};

// As in transformers 5.9.
inline constexpr std::array kArchitectures{
    Architecture{.name = "llama",
                 .defaults = {32, 4096, 11'008, 32, 0, 0, 32'000},
                 .allowsAttentionBias = true,
                 .allowsMlpBias = true},
    Architecture{.name = "mistral",
                 .defaults = {32, 4096, 14'336, 32, 8, 0, 32'000, Embeddings::separate, 4096},
                 .window = WindowSupport::always},
    Architecture{.name = "qwen2",
                 .defaults = {32, 4096, 22'016, 32, 32, 0, 151'936, Embeddings::separate, 4096},
                 .hasQkvBias = true,
                 .window = WindowSupport::optIn,
                 .firstSlidingLayer = 28},
    Architecture{.name = "qwen3",
                 .defaults = {32, 4096, 22'016, 32, 32, 128, 151'936, Embeddings::separate, 4096},
                 .allowsAttentionBias = true,
                 .hasQkNorm = true,
                 .window = WindowSupport::optIn,
                 .firstSlidingLayer = 28},
    Architecture{.name = "gemma2",
                 .defaults = {26, 2304, 9216, 8, 4, 256, 256'000, Embeddings::tied, 4096, 0, 0, Toggle::on},
                 .allowsAttentionBias = true,
                 .allowsLogitSoftcap = true,
                 .hasGemmaNorms = true,
                 .window = WindowSupport::always,
                 .fullAttentionPeriod = 2},
    Architecture{.name = "gemma3_text",
                 .defaults = {26, 2304, 9216, 8, 4, 256, 262'208, Embeddings::tied, 4096},
                 .allowsAttentionBias = true,
                 .allowsLogitSoftcap = true,
                 .hasQkNorm = true,
                 .hasGemmaNorms = true,
                 .window = WindowSupport::always,
                 .fullAttentionPeriod = 6},
    Architecture{.name = "phi3",
                 .defaults = {32, 3072, 8192, 32, 0, 0, 32'064},
                 .hasFusedProjections = true,
                 .window = WindowSupport::always},
    Architecture{.name = "mixtral",
                 .defaults = {32, 4096, 14'336, 32, 8, 0, 32'000, Embeddings::separate, 0, 8},
                 .window = WindowSupport::always},
    Architecture{.name = "qwen3_moe",
                 .defaults = {24, 2048, 6144, 32, 4, 0, 151'936, Embeddings::separate, 4096, 128, 768},
                 .allowsAttentionBias = true,
                 .hasQkNorm = true,
                 .hasSeparateExpertSize = true,
                 .window = WindowSupport::optIn},
};

using weightlab::getName;
constexpr const char* getName(const Architecture* architecture) { return architecture->name; }

// Returns null if `name` is not supported.
constexpr const Architecture* findArchitecture(std::string_view name) {
  const auto found = std::ranges::find(kArchitectures, name, &Architecture::name);
  return found == kArchitectures.end() ? nullptr : &*found;
}

constexpr int countSlidingLayers(int layerCount, int firstSlidingLayer, int fullAttentionPeriod) {
  return std::max(0, layerCount - firstSlidingLayer - (fullAttentionPeriod > 0 ? layerCount / fullAttentionPeriod : 0));
}

}  // namespace weightlab::sizing
