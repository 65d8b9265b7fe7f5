#pragma once

#include <array>
#include <concepts>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "util/containers.hpp"

namespace weightlab {

// An enum followed by its one table of names, in the order of its enumerators:
//
//   enum class Layer : std::uint8_t { embedding, hidden, head };
//   constexpr auto getEnumNames(Layer) { return std::array{"lookup", "body", "head"}; }
//
// Most names are public data formats, so renaming an enumerator must not change them.
template <class Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { getEnumNames(value); };

template <NamedEnum Enum>
inline constexpr auto kNames = getEnumNames(Enum{});

template <NamedEnum Enum>
constexpr const char* getName(Enum value) {
  return kNames<Enum>.at(std::to_underlying(value));
}

// `name` must be in kNames<Enum>.
template <NamedEnum Enum>
Enum parseEnum(std::string_view name) {
  return static_cast<Enum>(findIndex(kNames<Enum>, name));
}

template <NamedEnum Enum>
std::vector<Enum> listEnumerators() {
  std::vector<Enum> values(kNames<Enum>.size());
  for (int i = 0; i < countItems(values); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

// An enumerator of any NamedEnum, identified by its name. Shared code uses it for the enums that each lab defines for
// itself: finding ids, error codes, measures and variations.
struct Term {
  const char* name = "";

  constexpr Term() = default;
  constexpr Term(NamedEnum auto value) : name(getName(value)) {}
  constexpr explicit Term(const char* staticName) : name(staticName) {}

  bool operator==(const Term& other) const { return name == other.name || std::strcmp(name, other.name) == 0; }
};

constexpr const char* getName(Term term) { return term.name; }

}  // namespace weightlab
