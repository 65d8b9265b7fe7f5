#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// Checks an invariant of the core in every build; invalid user input is a ValidationError instead. On failure it
// reports `condition` and the remaining arguments, which are numbers or strings and are evaluated only then.
#define WEIGHTLAB_ASSERT(condition, ...) \
  ((condition) ? void() : ::weightlab::failAssertion(__FILE_NAME__, #condition, #__VA_ARGS__, {__VA_ARGS__}))

namespace weightlab {

struct AssertionValue {
  std::string text;

  template <class Value>
  AssertionValue(const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      text = quoteString(value);
    } else {
      text = formatNumber(static_cast<double>(value));
    }
  }

  static std::string quoteString(std::string_view value);
  static std::string formatNumber(double value);
};

[[noreturn]] void failAssertion(const char* file, const char* expression, std::string_view valueNames,
                                std::initializer_list<AssertionValue> values);

// Defined by the program that links the core, because WebAssembly and native code throw differently.
[[noreturn]] void throwInternalError(const std::string& message);

}  // namespace weightlab
