#pragma once

#include <compare>

namespace weightlab {

// The properties of a custom dataset that defaults and cost estimates depend on. None depends on a seed.
struct DatasetStats {
  int baseRowCount = 0;
  int targetRowCount = 0;
  int labelCount = 0;
  int vocabularySize = 0;
  double meanTokenCount = 0;
  bool hasSplit = false;

  auto operator<=>(const DatasetStats& other) const = default;
};

}  // namespace weightlab
