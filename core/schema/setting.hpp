#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include "util/enum_names.hpp"

namespace weightlab {

// The untyped form of a setting's value: a number, a string, or a list of either.
struct SettingValue {
  Numbers numbers;
  Strings strings;
  bool isList = false;

  SettingValue() = default;
  SettingValue(double number) : numbers{number} {}
  SettingValue(std::integral auto number) : SettingValue(static_cast<double>(number)) {}
  SettingValue(std::string text) : strings{std::move(text)} {}
  SettingValue(Numbers list) : numbers(std::move(list)), isList(true) {}
  SettingValue(Strings list) : strings(std::move(list)), isList(true) {}

  std::size_t size() const { return numbers.size() + strings.size(); }
  bool operator==(const SettingValue& other) const = default;
};

// A value as the user passed it, before validation.
struct RawSetting {
  std::string name;
  SettingValue value;
};

enum class SettingType : std::uint8_t { integer, real, choice, text };
constexpr auto getEnumNames(SettingType) { return std::array{"integer", "real", "choice", "text"}; }

enum class SettingRole : std::uint8_t {
  experiment,  // changes what every run computes
  sampling,    // selects the runs
  runCount,    // sets the number of runs
  reporting,   // changes tables, but no run
  view,        // selects what to inspect, and leaves the main tables unchanged
};
constexpr auto getEnumNames(SettingRole) {
  return std::array{"experiment", "sampling", "runCount", "reporting", "view"};
}

// The input without which a setting has no effect. `seededRecords` is `lessonCorpus` or `seededSplit`.
enum class Requirement : std::uint8_t { none, lessonCorpus, customDataset, seededSplit, fieldDomain, seededRecords };
constexpr auto getEnumNames(Requirement) {
  return std::array{"none", "lessonCorpus", "customDataset", "seededSplit", "fieldDomain", "seededRecords"};
}

// What a setting's default value or choices depend on, other than one named setting.
enum class Dependency : std::uint8_t { none, dataset, layout };
constexpr auto getEnumNames(Dependency) { return std::array{"none", "dataset", "layout"}; }

// The accepted suffixes: a count may be entered as 7B, and bits as 24GB.
enum class Unit : std::uint8_t { none, count, bits };
constexpr auto getEnumNames(Unit) { return std::array{"none", "count", "bits"}; }

// What the choices are: terms that the message catalogs translate, series ids, tokens, untranslated names such as
// q4_0, or setting names.
enum class ChoiceKind : std::uint8_t { terms, series, tokens, names, settings };
constexpr auto getEnumNames(ChoiceKind) { return std::array{"terms", "series", "tokens", "names", "settings"}; }

struct SettingOptions {
  SettingRole role = SettingRole::experiment;
  Requirement requirement = Requirement::none;
  Term dependency = Dependency::none;  // a Dependency, or the name of an earlier setting
  ChoiceKind choiceKind = ChoiceKind::terms;
  Unit unit = Unit::none;
};

// A setting's declaration, from which validation, controls, links, flags and help derive, and its resolved value.
struct Setting : SettingOptions {
  const char* name = "";
  SettingType type = SettingType::integer;
  SettingValue defaultValue;
  double min = 0;
  double max = 0;  // for text, the maximum length in bytes
  Strings choices;
  int maxItems = 0;  // 0 unless the setting is a list

  const void* field = nullptr;  // the address of the config member that holds the value; only compared
  bool isApplicable = true;     // whether `requirement` is met
  SettingValue value;

  bool isValidValue(const SettingValue& candidate) const;
};

}  // namespace weightlab
