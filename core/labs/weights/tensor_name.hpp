#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weightlab::weights {

// The parts of a Hugging Face or GGUF tensor name, such as "model.layers.3.mlp.up_proj.weight" or
// "blk.3.ffn_up.weight".
struct TensorName {
  explicit TensorName(std::string_view name);

  std::string stack;         // before the layer's index; empty without one
  std::optional<int> layer;  // the first component that is a number
  std::string matrix;        // the rest, without ".weight", and with "*" for the index of an expert

  auto operator<=>(const TensorName& other) const = default;
};

}  // namespace weightlab::weights
