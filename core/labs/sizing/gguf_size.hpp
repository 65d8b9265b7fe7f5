#pragma once

#include <array>
#include <cstdint>

#include "labs/sizing/transformer.hpp"

namespace weightlab::sizing {

// llama.cpp's file types, from the largest to the smallest. Each mixes several tensor types.
enum class FileType : std::uint8_t { f16, q8_0, q4_0, q4_k_m };
constexpr auto getEnumNames(FileType) { return std::array{"f16", "q8_0", "q4_0", "q4_k_m"}; }

struct GgufSize {
  double bytes = 0;     // tensor data, without the header and the tokenizer
  bool isExact = true;  // false where llama.cpp's choice differs between its versions, or it has no rule
};

GgufSize computeGgufSize(const Transformer& model, FileType fileType);

}  // namespace weightlab::sizing
