#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "util/enum_names.hpp"

namespace weightlab {

enum class Method : std::uint8_t { none, full, frozen, lora };
constexpr auto getEnumNames(Method) { return std::array{"none", "full", "frozen", "lora"}; }

// A fine-tuning method and, for LoRA, its rank.
struct Setup {
  Method method = Method::none;
  int rank = 0;

  auto operator<=>(const Setup& other) const = default;
};

// One model variant that a lab scores: a setup, a setup stored in a quantization format, or a bit width.
struct Series {
  std::optional<Method> method;
  int rank = 0;
  std::string_view quantizer;
  int bits = 0;

  static Series fromSetup(Setup setup, std::string_view quantizer = {}) {
    return {setup.method, setup.rank, quantizer};
  }
  static Series fromBits(int bits) { return {.bits = bits}; }

  Setup getSetup() const { return {method.value_or(Method::none), rank}; }
  bool operator==(const Series& other) const = default;
};

// The public id, such as "lora2", "q4_0:full" or "8". Ids are compared, never parsed.
std::string getName(const Series& series);

}  // namespace weightlab
