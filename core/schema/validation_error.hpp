#pragma once

#include <cstdint>
#include <expected>

#include "util/enum_names.hpp"

namespace weightlab {

// The codes that shared code returns. A lab defines an enum of its own for the errors that only it can return.
enum class ErrorCode : std::uint8_t {
  unknownSetting,
  invalidValue,
  needsCustomDataset,
  needsLessonCorpus,
  datasetHasSplit,
  memoryLimitExceeded,
  incompleteSweep,
  invalidSweepValue,
  sweepTooLong,
};
constexpr auto getEnumNames(ErrorCode) {
  return std::array{"unknownSetting", "badValue",   "needsOwnData",  "needsLessonRecords", "fileHasSplit",
                    "tooMuchMemory",  "halfASweep", "badSweepValue", "sweepTooLong"};
}

// Invalid user input, as data. The package formats it as a localized message.
struct ValidationError {
  Term code;
  Strings names;  // usually the names of the invalid settings, the most likely cause first
  double amount = 0;
  double limit = 0;
};

using ValidationResult = std::expected<void, ValidationError>;

inline std::unexpected<ValidationError> createError(Term code, Strings names = {}, double amount = 0,
                                                    double limit = 0) {
  return std::unexpected(ValidationError{code, std::move(names), amount, limit});
}

}  // namespace weightlab
