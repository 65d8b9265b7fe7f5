#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "labs/sizing/presets.hpp"
#include "schema/settings.hpp"

// For the labs that count a published model beside their own network.
namespace weightlab::sizing {

enum class ModelKind : std::uint8_t { network, realModel };
constexpr auto getEnumNames(ModelKind) { return std::array{"thisNetwork", "realModel"}; }

// The choices are the published dense models, whose training memory the sizing lab estimates.
inline void declareRealModel(Settings& settings, const Preset*& realModel) {
  std::vector<const Preset*> presets;
  for (const Preset& preset : kPresets) {
    if (preset.shape.expertCount == 0 && *preset.repository != '\0') presets.push_back(&preset);
  }
  settings.declareChoice(realModel, "realModel", findPreset(kDefaultPresetName), presets,
                         {.role = SettingRole::view, .choiceKind = ChoiceKind::names});
}

}  // namespace weightlab::sizing
