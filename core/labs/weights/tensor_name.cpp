#include "labs/weights/tensor_name.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

namespace weightlab::weights {
namespace {

std::optional<int> parseIndex(std::string_view component) {
  int index = 0;
  const char* end = std::to_address(component.end());
  const auto result = std::from_chars(std::to_address(component.begin()), end, index);
  return result.ec == std::errc() && result.ptr == end && index >= 0 ? std::optional(index) : std::nullopt;
}

}  // namespace

TensorName::TensorName(std::string_view name) {
  constexpr std::string_view kSuffix = ".weight";
  if (name.ends_with(kSuffix)) name.remove_suffix(kSuffix.size());
  for (const auto range : std::views::split(name, '.')) {
    const std::string_view component(range);
    const std::optional<int> index = parseIndex(component);
    const bool isExpertIndex = index && matrix.ends_with("experts");
    if (index && !layer && !isExpertIndex) {
      layer = index;
      stack = std::exchange(matrix, {});
    } else {
      matrix.append(matrix.empty() ? "" : ".").append(isExpertIndex ? "*" : component);
    }
  }
}

}  // namespace weightlab::weights
