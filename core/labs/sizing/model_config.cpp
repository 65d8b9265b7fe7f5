#include "labs/sizing/model_config.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "labs/sizing/architecture.hpp"

namespace weightlab::sizing {
namespace {

// Each getter returns `defaultValue` for a missing key, and records a key whose value has the wrong type.
class ConfigReader {
 public:
  explicit ConfigReader(const std::vector<RawSetting>& entries) : entries_(entries) {}

  const SettingValue* findValue(std::string_view key) const {
    const auto found = std::ranges::find(entries_, key, &RawSetting::name);
    return found == entries_.end() ? nullptr : &found->value;
  }
  bool isNull(std::string_view key) const { return hasString(key, "null"); }

  int getInteger(const char* key, int defaultValue, int min = 1) {
    const SettingValue* value = findValue(key);
    if (value == nullptr) return defaultValue;
    const double number = value->isList || value->numbers.empty() ? kMissing : value->numbers.front();
    if (number >= min && number <= 1e9 && number == std::floor(number)) return static_cast<int>(number);
    invalidKey = key;
    return defaultValue;
  }
  // 0 for null.
  int getNullableInteger(const char* key, int defaultValue) {
    return isNull(key) ? 0 : getInteger(key, defaultValue, 0);
  }

  bool getFlag(const char* key, bool defaultValue) {
    if (findValue(key) == nullptr) return defaultValue;
    if (!hasString(key, "true") && !hasString(key, "false") && !isNull(key)) invalidKey = key;
    return hasString(key, "true");
  }

  // Null for a missing key and for null.
  const SettingValue* findList(const char* key) {
    const SettingValue* value = isNull(key) ? nullptr : findValue(key);
    if (value != nullptr && !value->isList) invalidKey = key;
    return value;
  }

  const char* invalidKey = nullptr;

 private:
  bool hasString(std::string_view key, const char* text) const {
    const SettingValue* value = findValue(key);
    return value != nullptr && *value == SettingValue(std::string(text));
  }

  const std::vector<RawSetting>& entries_;
};

SettingValue toToggle(bool isOn) { return std::string(getName(isOn ? Toggle::on : Toggle::off)); }

int readSlidingLayerCount(ConfigReader& reader, const Architecture& architecture, int layerCount) {
  const bool hasLayerPattern = architecture.firstSlidingLayer > 0 || architecture.fullAttentionPeriod > 0;
  if (!hasLayerPattern) return layerCount;
  if (const SettingValue* layerTypes = reader.findList("layer_types")) {
    if (countItems(layerTypes->strings) != layerCount) reader.invalidKey = "layer_types";
    return static_cast<int>(std::ranges::count(layerTypes->strings, "sliding_attention"));
  }
  return architecture.firstSlidingLayer > 0
             ? countSlidingLayers(layerCount, reader.getInteger("max_window_layers", architecture.firstSlidingLayer, 0),
                                  0)
             : countSlidingLayers(layerCount, 0,
                                  reader.getInteger("sliding_window_pattern", architecture.fullAttentionPeriod));
}

int readDenseLayerCount(ConfigReader& reader, int layerCount) {
  const SettingValue* denseLayers = reader.findList("mlp_only_layers");
  const int sparseStep = reader.getInteger("decoder_sparse_step", 1);
  // A larger layer count is rejected later, with the limit of its setting.
  const Indices layers = createIndices(std::min(layerCount, kMaxLayerCount));
  return static_cast<int>(std::ranges::count_if(layers, [&](int layer) {
    return (layer + 1) % sparseStep != 0 ||
           (denseLayers != nullptr && std::ranges::contains(denseLayers->numbers, layer));
  }));
}

}  // namespace

std::expected<std::vector<RawSetting>, ValidationError> convertModelConfig(const std::vector<RawSetting>& entries) {
  ConfigReader reader(entries);
  const SettingValue* modelType = reader.findValue("model_type");
  if (modelType == nullptr || modelType->isList || modelType->strings.empty()) {
    return createError(ModelConfigError::invalidValue, {"model_type"});
  }
  const Architecture* architecture = findArchitecture(modelType->strings.front());
  if (architecture == nullptr) return createError(ModelConfigError::unknownArchitecture, modelType->strings);

  const Shape& defaults = architecture->defaults;
  const int layerCount = reader.getInteger("num_hidden_layers", defaults.layerCount);
  const int hiddenSize = reader.getInteger("hidden_size", defaults.hiddenSize);
  const int headCount = reader.getInteger("num_attention_heads", defaults.headCount);
  const int kvHeadCount = reader.getNullableInteger("num_key_value_heads", defaults.kvHeadCount);
  const int headDim = reader.getNullableInteger("head_dim", defaults.headDim);
  const bool isTied = reader.getFlag("tie_word_embeddings", defaults.embeddings == Embeddings::tied);
  std::vector<RawSetting> settings{
      {"architecture", *modelType},
      {"layers", layerCount},
      {"hidden", hiddenSize},
      {"intermediate", reader.getInteger("intermediate_size", defaults.intermediateSize)},
      {"heads", headCount},
      {"kvHeads", kvHeadCount > 0 ? kvHeadCount : headCount},
      {"headDim", headDim > 0 ? headDim : hiddenSize / headCount},
      {"vocabulary", reader.getInteger("vocab_size", defaults.vocabularySize)},
      {"embeddings", std::string(getName(isTied ? Embeddings::tied : Embeddings::separate))},
  };

  // Like transformers, this ignores the keys that the architecture does not read.
  if (architecture->allowsAttentionBias)
    settings.push_back({"attentionBias", toToggle(reader.getFlag("attention_bias", false))});
  if (architecture->allowsMlpBias) settings.push_back({"mlpBias", toToggle(reader.getFlag("mlp_bias", false))});
  if (architecture->allowsLogitSoftcap && reader.findValue("final_logit_softcapping") != nullptr) {
    settings.push_back({"logitSoftcap", toToggle(!reader.isNull("final_logit_softcapping"))});
  }
  if (architecture->window == WindowSupport::always ||
      (architecture->window == WindowSupport::optIn && reader.getFlag("use_sliding_window", false))) {
    const int window = reader.getNullableInteger("sliding_window", defaults.slidingWindow);
    settings.push_back({"slidingWindow", window});
    if (window > 0) settings.push_back({"slidingLayers", readSlidingLayerCount(reader, *architecture, layerCount)});
  }
  if (architecture->hasExperts()) {
    settings.push_back({"experts", reader.getInteger("num_local_experts",
                                                     reader.getInteger("num_experts", defaults.expertCount, 0), 0)});
  }
  if (architecture->hasSeparateExpertSize) {
    settings.push_back(
        {"expertIntermediate", reader.getInteger("moe_intermediate_size", defaults.expertIntermediateSize)});
    settings.push_back({"denseLayers", readDenseLayerCount(reader, layerCount)});
  }
  if (reader.invalidKey != nullptr) return createError(ModelConfigError::invalidValue, {reader.invalidKey});
  return settings;
}

}  // namespace weightlab::sizing
