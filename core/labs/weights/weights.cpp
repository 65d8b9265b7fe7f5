#include "labs/weights/weights.hpp"

#include <algorithm>
#include <utility>

#include "labs/shared/block_view.hpp"

namespace weightlab::weights {

void Config::declareSettings(Settings& settings) {
  constexpr double kMaxNameBytes = 1000;
  std::vector<const QuantizationFormat*> defaultFormats;
  for (const char* name : {"q8_0", "q6_k", "q5_k", "q4_1", "q4_k", "q4_0", "q3_k", "q2_k", "int4"}) {
    defaultFormats.push_back(&getFormat(name));
  }
  settings.declareChoiceList(formats, "quantizers", defaultFormats, listFormats(), {.choiceKind = ChoiceKind::names});
  for (const QuantizationFormat* format : std::exchange(formats, {})) {
    if (!std::ranges::contains(formats, format)) formats.push_back(format);
  }
  settings.declareText(tensorName, "tensor", "", kMaxNameBytes,
                       {.role = SettingRole::view, .choiceKind = ChoiceKind::names});
  declareBlockFormat(settings, blockFormat);
  settings.declareInteger(blockPage, "blockPage", 0, 0, 1e10, {.role = SettingRole::view});
}

Lab declareLab() {
  Lab lab{.name = "weights",
          .mainTable = "totals",
          .createConfig = createConfig<Config>,
          .figures = {"tensorList", "sizeErrorFigure", "errorMapFigure", "weightHistogramFigure", "blocksFigure",
                      "energyFigure", "spectraFigure"}};
  lab.addFindingIds(kNames<FindingId>);
  addListingTables(lab);
  addFormatTables(lab);
  addInspectionTables(lab);
  addAdapterTables(lab);
  return lab;
}

}  // namespace weightlab::weights
