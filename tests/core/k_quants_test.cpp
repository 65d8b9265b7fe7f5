#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "quantization/formats.hpp"
#include "support.hpp"

using namespace weightlab;
using namespace weightlab::testing;

namespace {

// From ggml's block definitions, independently of the quantizer's own constants.
struct Layout {
  const char* name;
  std::size_t subBlockSize;
  int minCode, maxCode, minScaleCode, maxScaleCode;
};

constexpr std::array kLayouts{Layout{"q2_k", 16, 0, 3, 0, 15}, Layout{"q3_k", 16, -4, 3, -32, 31},
                              Layout{"q4_k", 32, 0, 15, 0, 63}, Layout{"q5_k", 32, 0, 31, 0, 63},
                              Layout{"q6_k", 16, -32, 31, -128, 127}};

std::vector<float> readInput(const Json& testCase) {
  std::vector<float> values = testCase["integers"];
  for (float& value : values) value = std::ldexp(value, testCase["exponent"].get<int>());
  return values;
}

// Whether `predicate` holds for any finite, non-zero binary16 value.
bool existsHalf(const auto& predicate) {
  for (int bits = 1; bits < 0x7C00; ++bits) {
    const int exponent = bits >> 10;
    const auto mantissa = static_cast<float>((bits & 1023) + (exponent > 0 ? 1024 : 0));
    const float half = std::ldexp(mantissa, std::max(exponent, 1) - 25);
    if (predicate(half) || predicate(-half)) return true;
  }
  return false;
}

// Whether some binary16 units and integer codes give exactly the levels of one block's `grids`.
bool isRepresentable(const std::vector<BlockGrid>& grids, const Layout& layout) {
  const auto roundToUnit = [&](double value, float unit) {
    return unit *
           static_cast<float>(std::clamp<double>(std::round(value / unit), layout.minScaleCode, layout.maxScaleCode));
  };
  const auto getMin = [&](const BlockGrid& grid) { return static_cast<float>(-grid.levels[-layout.minCode]); };
  const auto isMinUnit = [&](float unit) {
    return std::ranges::all_of(grids, [&](const BlockGrid& grid) {
      return getMin(grid) == (layout.minCode == 0 ? roundToUnit(getMin(grid), unit) : 0);
    });
  };
  const auto isScaleUnit = [&](float unit) {
    return std::ranges::all_of(grids, [&](const BlockGrid& grid) {
      const float scale = roundToUnit((grid.levels.back() - grid.levels[0]) / (layout.maxCode - layout.minCode), unit);
      for (int code = layout.minCode; code <= layout.maxCode; ++code) {
        if (grid.levels[code - layout.minCode] != scale * static_cast<float>(code) - getMin(grid)) return false;
      }
      return true;
    });
  };
  return existsHalf(isMinUnit) && existsHalf(isScaleUnit);
}

}  // namespace

TEST_CASE("K formats are at most 1% above ggml's error, and give the recorded error on every target") {
  const Json cases = readTestData("quantizers/k-quants.json")["cases"];
  REQUIRE(cases.size() > 10);
  for (const Json& testCase : cases) {
    const std::vector<float> values = readInput(testCase);
    for (const Layout& layout : kLayouts) {
      INFO(layout.name << " " << testCase["name"]);
      const ErrorSums sums = getFormat(layout.name).measureError(values, 0).value();
      const double error = std::sqrt(sums.squaredError / sums.squaredNorm);
      CHECK(error <= 1.01 * testCase["ggmlErrors"][layout.name].get<double>());
      CHECK(std::fabs(error - testCase["recordedErrors"][layout.name].get<double>()) <= 1e-12 * error);
    }
  }
}

TEST_CASE("K formats restore only values that ggml's blocks can store") {
  const Layout layout = kLayouts[GENERATE(0, 1, 2, 3, 4)];
  const QuantizationFormat& format = getFormat(layout.name);
  const Json cases = readTestData("quantizers/k-quants.json")["cases"];
  for (const Json& testCase : cases) {
    INFO(layout.name << " " << testCase["name"]);
    const std::vector<float> values = readInput(testCase);
    std::vector<float> restored = values;
    REQUIRE(format.roundTrip(restored, 0).has_value());
    for (std::size_t start = 0; start < values.size(); start += 256) {
      const std::vector<BlockGrid> grids = format.listGrids(values, 0, start, start + 256);
      REQUIRE(grids.size() == 256 / layout.subBlockSize);
      for (const BlockGrid& grid : grids) {
        REQUIRE(std::ssize(grid.levels) == layout.maxCode - layout.minCode + 1);
        REQUIRE(grid.end - grid.begin == layout.subBlockSize);
        REQUIRE(std::ranges::all_of(std::span(restored).subspan(grid.begin, layout.subBlockSize),
                                    [&](float value) { return std::ranges::contains(grid.levels, value); }));
      }
      REQUIRE(isRepresentable(grids, layout));
    }
  }
}
