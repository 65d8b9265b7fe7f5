#include "labs/sizing/sizing.hpp"

#include "labs/sizing/remedies.hpp"

namespace weightlab::sizing {
namespace {

constexpr int kMaxTokenCount = 10'000'000;
constexpr int kMaxRepositoryBytes = 500;

template <class Item, std::size_t kCount>
std::vector<const Item*> listAddresses(const std::array<Item, kCount>& items) {
  std::vector<const Item*> addresses(kCount);
  std::ranges::transform(items, addresses.begin(), [](const Item& item) { return &item; });
  return addresses;
}

// Marks the last declared setting as having no effect, which hides its control.
void setApplicable(Settings& settings, bool isApplicable) { settings.declarations.back().isApplicable = isApplicable; }

}  // namespace

void Config::declareShape(Settings& settings) {
  const Term dependency(settings.getSettingName(preset));
  const SettingOptions options{.role = SettingRole::reporting, .dependency = dependency};
  const Shape& base = preset->shape;
  settings.declareChoice(model.architecture, "architecture", findArchitecture(preset->architecture),
                         listAddresses(kArchitectures),
                         {.role = SettingRole::reporting, .dependency = dependency, .choiceKind = ChoiceKind::names});
  settings.declareInteger(model.layerCount, "layers", base.layerCount, 1, kMaxLayerCount, options);
  settings.declareInteger(model.hiddenSize, "hidden", base.hiddenSize, 1, 65'536, options);
  settings.declareInteger(model.intermediateSize, "intermediate", base.intermediateSize, 1, 262'144, options);
  settings.declareInteger(model.headCount, "heads", base.headCount, 1, 1024, options);
  settings.declareInteger(model.kvHeadCount, "kvHeads", base.kvHeadCount, 1, 1024, options);
  const int defaultHeadDim = base.headDim > 0 ? base.headDim : std::max(1, model.hiddenSize / model.headCount);
  settings.declareInteger(model.headDim, "headDim", defaultHeadDim, 1, 65'536, options);
  settings.declareInteger(model.vocabularySize, "vocabulary", base.vocabularySize, 1, 10'000'000, options);
  settings.declareEnum(model.embeddings, "embeddings", base.embeddings, options);

  // The preset's optional features do not carry over to another architecture.
  const Architecture& architecture = *model.architecture;
  const bool isPresetArchitecture = &architecture == findArchitecture(preset->architecture);
  const Shape& features = isPresetArchitecture ? base : architecture.defaults;
  settings.declareEnum(model.attentionBias, "attentionBias", Toggle::off, options);
  setApplicable(settings, architecture.allowsAttentionBias);
  settings.declareEnum(model.mlpBias, "mlpBias", Toggle::off, options);
  setApplicable(settings, architecture.allowsMlpBias);
  settings.declareEnum(model.logitSoftcap, "logitSoftcap", features.logitSoftcap, options);
  setApplicable(settings, architecture.allowsLogitSoftcap);

  const int defaultWindow = architecture.window == WindowSupport::always ? features.slidingWindow : 0;
  settings.declareInteger(model.slidingWindow, "slidingWindow", defaultWindow, 0, kMaxTokenCount, options);
  setApplicable(settings, architecture.window != WindowSupport::none);
  const bool hasWindow = model.slidingWindow > 0;
  const int slidingLayerCount =
      countSlidingLayers(model.layerCount, architecture.firstSlidingLayer, architecture.fullAttentionPeriod);
  settings.declareInteger(model.slidingLayerCount, "slidingLayers", hasWindow ? slidingLayerCount : 0, 0,
                          kMaxLayerCount, options);
  setApplicable(settings, hasWindow);

  settings.declareInteger(model.expertCount, "experts", features.expertCount, 0, 4096, options);
  setApplicable(settings, architecture.hasExperts());
  settings.declareInteger(model.expertIntermediateSize, "expertIntermediate", features.expertIntermediateSize, 0,
                          262'144, options);
  setApplicable(settings, architecture.hasSeparateExpertSize);
  settings.declareInteger(model.denseLayerCount, "denseLayers", 0, 0, kMaxLayerCount, options);
  setApplicable(settings, architecture.hasSeparateExpertSize);
  settings.declareEnum(multimodal, "multimodal", Toggle::off, options);

  // A changed shape is no longer the preset's model.
  const bool isPresetShape = std::ranges::all_of(settings.declarations, [&](const Setting& setting) {
    return setting.dependency != dependency || setting.value == setting.defaultValue;
  });
  settings.declareText(repository, "repository", isPresetShape ? preset->repository : "", kMaxRepositoryBytes, options);
}

void Config::declareSettings(Settings& settings) {
  constexpr SettingOptions kReporting{.role = SettingRole::reporting};
  constexpr SettingOptions kNamedChoices{.role = SettingRole::reporting, .choiceKind = ChoiceKind::names};
  settings.declareChoice(preset, "model", findPreset(kDefaultPresetName), listAddresses(kPresets), kNamedChoices);
  declareShape(settings);

  settings.declareInteger(training.rank, "rank", 16, 1, 4096, kReporting);
  const std::vector<Projection> projections = listEnumerators<Projection>();
  settings.declareChoiceList(training.targets, "targets", projections, projections, kNamedChoices);
  settings.declareInteger(training.batchSize, "batchSize", 1, 1, kMaxBatchSize, kReporting);
  settings.declareInteger(training.sequenceLength, "sequenceLength", 2048, 1, kMaxTokenCount, kReporting);
  settings.declareEnum(training.checkpointing, "checkpointing", Toggle::on, kReporting);
  settings.declareEnum(training.optimizer, "optimizer", Optimizer::adamw, kNamedChoices);
  settings.declareInteger(domainCount, "domains", 8, 1, 1'000'000, kReporting);
  settings.declareInteger(contextLength, "contextTokens", 8192, 1, kMaxTokenCount, kReporting);
  settings.declareInteger(cacheBits, "cacheBits", 16, 1, 32, kReporting);
  settings.declareInteger(budgetBits, "budget", 192e9, 0, 9e15, {.role = SettingRole::reporting, .unit = Unit::bits});
}

ValidationResult Config::validateSettings(const Settings& settings) const {
  const auto createPairError = [&](LabError code, const int& first, const int& second) {
    return createError(code, {settings.getSettingName(first), settings.getSettingName(second)}, first, second);
  };
  const bool derivesHeadDim =
      preset->shape.headDim == 0 && !settings.findRawValue(settings.getSettingName(model.headDim));
  if (derivesHeadDim && model.hiddenSize % model.headCount != 0) {
    return createPairError(LabError::notDivisible, model.hiddenSize, model.headCount);
  }
  if (model.headCount % model.kvHeadCount != 0) {
    return createPairError(LabError::notDivisible, model.headCount, model.kvHeadCount);
  }
  for (const Setting& setting : settings.declarations) {
    if (setting.isApplicable || setting.value == setting.defaultValue) continue;
    // Without a window, the number of sliding layers changes nothing.
    if (setting.field == &model.slidingLayerCount) continue;
    return createError(LabError::notInArchitecture, {setting.name, settings.getSettingName(model.architecture)});
  }
  for (const int* layerCount : {&model.slidingLayerCount, &model.denseLayerCount}) {
    if (*layerCount > model.layerCount) return createPairError(LabError::tooManyLayers, *layerCount, model.layerCount);
  }
  if (training.countParameters(model) == 0) {
    return createError(LabError::noAdaptableTarget,
                       {settings.getSettingName(training.targets), settings.getSettingName(preset),
                        settings.getSettingName(model.architecture)});
  }
  return {};
}

Lab declareLab() {
  Lab lab{.name = "sizing",
          .mainTable = "counts",
          .createConfig = createConfig<Config>,
          .figures = {"layerFigure", "configList", "trainingFigure", "scriptList", "servingFigure"}};
  addModelTables(lab);
  addTrainingTables(lab);
  addAdapterTables(lab);
  return lab;
}

}  // namespace weightlab::sizing
