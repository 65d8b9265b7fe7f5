#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "support.hpp"

using namespace weightlab;
using namespace weightlab::testing;

TEST_CASE("tables match the lessons' Python, and PyTorch with PEFT") {
  const std::string file = GENERATE("adaptation.json", "quantization.json", "more-cases.json", "peft.json");
  for (const Json& reference : readTestData(file)) {
    Strings tableIds;
    for (const auto& [id, rows] : reference["tables"].items()) tableIds.push_back(id);
    const Json tables = computeTables(reference.value("lab", "adaptation"), reference["settings"], tableIds);
    for (const std::string& id : tableIds) REQUIRE(tables[id].size() == reference["tables"][id].size());
    const Json actual = tables.flatten();
    const Json expected = reference["tables"].flatten();
    for (const auto& [pointer, value] : expected.items()) {
      INFO(reference["settings"] << " at " << pointer << ": " << actual.at(pointer) << " for " << value);
      if (value.is_number_float() && actual.at(pointer).is_number()) {
        CHECK(std::fabs(actual.at(pointer).get<double>() - value.get<double>()) <=
              (pointer.starts_with("/spectrum") ? 1e-6 : 1e-12));
      } else {
        CHECK(actual.at(pointer) == value);
      }
    }
  }
}
