#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>

#include "quantization/formats.hpp"
#include "quantization/uniform_grid.hpp"
#include "support.hpp"

using namespace weightlab;
using namespace weightlab::testing;

namespace {

using Floats = std::vector<float>;

Strings listFormatNames() {
  Strings names;
  for (const QuantizationFormat* format : listFormats()) names.emplace_back(format->name);
  return names;
}

bool isKFormat(const std::string& format) { return format.ends_with("_k"); }

Floats roundTrip(const std::string& format, Floats values, int groupSize = 0) {
  REQUIRE(getFormat(format).roundTrip(values, groupSize).has_value());
  return values;
}

Floats createRandomValues(Seed seed, int count) {
  RandomGenerator generator(seed);
  const double scale = std::pow(10.0, generator.nextIndex(5) - 2);
  Floats values(count);
  for (float& value : values) value = static_cast<float>((generator.nextUniform() - 0.5) * scale);
  return values;
}

std::string getErrorCode(const std::string& format, Floats values) {
  const ValidationResult result = getFormat(format).roundTrip(values, 0);
  return result ? "" : result.error().code.name;
}

}  // namespace

TEST_CASE("block formats match ggml and bitsandbytes") {
  const std::string format = GENERATE("q8_0", "q4_0", "q4_1", "nf4");
  const Json vectors = readTestData("quantizers/" + format + ".json");
  REQUIRE(vectors["cases"].size() > 10);
  for (const Json& vector : vectors["cases"]) {
    INFO(format << " " << vector["name"]);
    CHECK(roundTrip(format, vector["input"]) == vector["dequantized"].get<Floats>());
  }
}

TEST_CASE("every format handles empty, zero, constant, subnormal and partial blocks") {
  const std::string format = GENERATE(from_range(listFormatNames()));
  CAPTURE(format);
  CHECK(roundTrip(format, {}).empty());
  CHECK(roundTrip(format, Floats(70, 0)) == Floats(70, 0));
  for (const float value : roundTrip(format, Floats(70, -0.75F))) CHECK(std::fabs(value + 0.75F) < 1e-3);
  for (const float value : roundTrip(format, {1e-42F, 0, -1e-44F})) CHECK(std::fabs(value) < 1e-40);

  Floats values = createRandomValues(1, 71);
  const Floats partial = roundTrip(format, values, 32);
  values.resize(256, isKFormat(format) ? 0 : values.back());
  const Floats padded = roundTrip(format, values, 32);
  CHECK(partial == Floats(padded.begin(), padded.begin() + 71));
}

TEST_CASE("every format rounds to the nearest of its levels") {
  const QuantizationFormat& format = *GENERATE(from_range(listFormats()));
  if (format.listLevels == nullptr) return;
  for (Seed seed = 0; seed < 20; ++seed) {
    const Floats values = createRandomValues(seed, 16);
    const Floats rounded = roundTrip(format.name, values);
    const Numbers levels = format.listGrids(values, 0, 0, values.size()).front().levels;
    const double tolerance =
        2e-3 * std::fabs(levels.back() - levels.front());  // codes use the scale before it is rounded to binary16
    for (std::size_t i = 0; i < values.size(); ++i) {
      CAPTURE(format.name, seed, i);
      REQUIRE(std::ranges::count(levels, rounded[i]) > 0);
      const auto getError = [&](double level) { return std::fabs(level - values[i]); };
      REQUIRE(getError(rounded[i]) <= getError(std::ranges::min(levels, {}, getError)) + tolerance);
    }
  }
}

TEST_CASE("quantization without a search is idempotent") {
  const Seed seed = GENERATE(range(0, 25));
  for (const std::string& format : listFormatNames()) {
    if (isKFormat(format)) continue;
    CAPTURE(format, seed);
    const Floats once = roundTrip(format, createRandomValues(seed, 200), 16);
    CHECK(roundTrip(format, once, 16) == once);
  }
  RandomGenerator generator(seed);
  const UniformGrid grid(generator.nextUniform() - 1, generator.nextUniform() + 0.1, 1 + generator.nextIndex(32));
  for (const float weight : createRandomValues(seed, 50))
    CHECK(grid.roundWeight(grid.roundWeight(weight)) == grid.roundWeight(weight));
}

TEST_CASE("binary16 and symmetric formats round ties to even") {
  CHECK(roundTrip("f16", {2049, 2051, 65519, 0x1p-25F, 0x3p-25F, -0.1F}) ==
        Floats{2048, 2052, 65504, 0, 0x1p-23F, -0.0999755859375F});
  CHECK(roundTrip("int4", {7, 2.5, 3.5, -0.5, -7}) == Floats{7, 2, 4, 0, -7});
  CHECK(roundTrip("int2", {8, 3, 1, 0.75}, 2) == Floats{8, 0, 1, 1});
  CHECK(UniformGrid(0, 3, 2).roundWeight(0.5) == 0);
  CHECK(UniformGrid(0, 3, 2).roundWeight(1.5) == 2);
}

TEST_CASE("non-finite and overflowing values are rejected") {
  const std::string format = GENERATE(from_range(listFormatNames()));
  CHECK(getErrorCode(format, {1, std::nanf("")}) == "notFinite");
  CHECK(getErrorCode(format, {-HUGE_VALF}) == "notFinite");
  CHECK(getErrorCode(format, {0, 3e38F}) == (format == "f32" || format == "nf4" ? "" : "tooLargeForFormat"));
}

TEST_CASE("measureError sums the round trip's error, and reports the index of an invalid value") {
  const std::string format = GENERATE(from_range(listFormatNames()));
  CAPTURE(format);
  Floats values = createRandomValues(3, 9001);
  const float maxAbs = values[5000] = 10;
  const Floats restored = roundTrip(format, values, 0);
  ErrorSums expected;
  for (std::size_t i = 0; i < values.size(); ++i) {
    expected.squaredError += std::pow(double{restored[i]} - values[i], 2);
    expected.squaredNorm += std::pow(double{values[i]}, 2);
  }
  const ErrorSums actual = getFormat(format).measureError(values, maxAbs).value();
  CHECK(std::fabs(actual.squaredError - expected.squaredError) <= 1e-12 * expected.squaredError);
  CHECK(std::fabs(actual.squaredNorm - expected.squaredNorm) <= 1e-12 * expected.squaredNorm);

  values[8500] = std::nanf("");
  const auto failure = getFormat(format).measureError(values, maxAbs);
  REQUIRE(!failure.has_value());
  CHECK(failure.error().amount == 8500);
}

TEST_CASE("byte counts include scales and padding") {
  const auto countBytes = [](const char* format, int groupSize = 0) {
    return getFormat(format).countBytes(70, groupSize);
  };
  CHECK(countBytes("f32") == 280);
  CHECK(countBytes("f16", 32) == 140);
  CHECK(countBytes("q8_0") == 3 * 34);
  CHECK(countBytes("q4_0") == 3 * 18);
  CHECK(countBytes("q4_1") == 3 * 20);
  CHECK(countBytes("q2_k") == 84);
  CHECK(countBytes("q3_k") == 110);
  CHECK(countBytes("q4_k") == 144);
  CHECK(countBytes("q5_k") == 176);
  CHECK(countBytes("q6_k") == 210);
  CHECK(countBytes("nf4") == 35 + 2 * 4);
  CHECK(countBytes("int3") == 27 + 2);
  CHECK(countBytes("int3", 32) == 27 + 3 * 2);
}
