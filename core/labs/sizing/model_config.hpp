#pragma once

#include <cstdint>
#include <expected>
#include <vector>

#include "schema/setting.hpp"
#include "schema/validation_error.hpp"

namespace weightlab::sizing {

// The error's first name is the `model_type` or the key.
enum class ModelConfigError : std::uint8_t { unknownArchitecture, invalidValue };
constexpr auto getEnumNames(ModelConfigError) { return std::array{"unknownArchitecture", "badModelConfigValue"}; }

// Converts the entries of a text model's config.json to the lab's shape settings, with transformers' defaults for the
// missing keys. JSON's null, true and false are passed as strings.
std::expected<std::vector<RawSetting>, ValidationError> convertModelConfig(const std::vector<RawSetting>& entries);

}  // namespace weightlab::sizing
