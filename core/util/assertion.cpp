#include "util/assertion.hpp"

#include <array>
#include <cstdio>

namespace weightlab {

std::string AssertionValue::quoteString(std::string_view value) { return '"' + std::string(value) + '"'; }

// std::format would add its Unicode and floating-point tables to the WebAssembly module.
std::string AssertionValue::formatNumber(double value) {
  std::array<char, 32> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.15g", value);
  return buffer.data();
}

void failAssertion(const char* file, const char* expression, std::string_view valueNames,
                   std::initializer_list<AssertionValue> values) {
  std::string message = std::string("weightlab assertion failed in ") + file + ": " + expression;
  std::string valueList;
  for (const AssertionValue& value : values) valueList.append(valueList.empty() ? "" : ", ").append(value.text);
  if (!valueList.empty()) message.append(", with (").append(valueNames).append(") = (").append(valueList).append(")");
  throwInternalError(message);
}

}  // namespace weightlab
