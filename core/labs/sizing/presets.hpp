#pragma once

#include <array>

#include "labs/sizing/architecture.hpp"

namespace weightlab::sizing {

struct Preset {
  const char* name;
  const char* repository;  // on huggingface.co
  const char* architecture;
  Shape shape;
};

constexpr const char* getName(const Preset* preset) { return preset->name; }

inline constexpr const char* kDefaultPresetName = "llama-3.1-8b";
inline constexpr Shape kLlama8bShape{32, 4096, 14'336, 32, 8, 0, 128'256};

// From each model's config.json.
// clang-format off
inline constexpr std::array kPresets{
    // layers, hidden, intermediate, heads, KV heads, head size, vocabulary, embeddings, window, experts, expert size
    Preset{"smollm2-135m", "HuggingFaceTB/SmolLM2-135M", "llama", {30, 576, 1536, 9, 3, 0, 49'152, Embeddings::tied}},
    Preset{"qwen3-0.6b", "Qwen/Qwen3-0.6B", "qwen3", {28, 1024, 3072, 16, 8, 128, 151'936, Embeddings::tied}},
    Preset{"gemma-3-1b", "google/gemma-3-1b-pt", "gemma3_text", {26, 1152, 6912, 4, 1, 256, 262'144, Embeddings::tied, 512}},
    Preset{"llama-3.2-1b", "meta-llama/Llama-3.2-1B", "llama", {16, 2048, 8192, 32, 8, 0, 128'256, Embeddings::tied}},
    Preset{"gemma-2-2b", "google/gemma-2-2b", "gemma2", {26, 2304, 9216, 8, 4, 256, 256'000, Embeddings::tied, 4096, 0, 0, Toggle::on}},
    Preset{"llama-3.2-3b", "meta-llama/Llama-3.2-3B", "llama", {28, 3072, 8192, 24, 8, 0, 128'256, Embeddings::tied}},
    Preset{"phi-3-mini", "microsoft/Phi-3-mini-128k-instruct", "phi3", {32, 3072, 8192, 32, 32, 0, 32'064}},
    Preset{"llama-2-7b", "meta-llama/Llama-2-7b-hf", "llama", {32, 4096, 11'008, 32, 32, 0, 32'000}},
    Preset{"mistral-7b", "mistralai/Mistral-7B-Instruct-v0.2", "mistral", {32, 4096, 14'336, 32, 8, 0, 32'000}},
    Preset{"qwen2.5-7b", "Qwen/Qwen2.5-7B", "qwen2", {28, 3584, 18'944, 28, 4, 0, 152'064}},
    Preset{"llama-3.1-8b", "meta-llama/Llama-3.1-8B", "llama", kLlama8bShape},
    Preset{"qwen3-8b", "Qwen/Qwen3-8B", "qwen3", {36, 4096, 12'288, 32, 8, 128, 151'936}},
    Preset{"qwen3-30b-a3b", "Qwen/Qwen3-30B-A3B", "qwen3_moe", {48, 2048, 6144, 32, 4, 128, 151'936, Embeddings::separate, 0, 128, 768}},
    Preset{"mixtral-8x7b", "mistralai/Mixtral-8x7B-v0.1", "mixtral", {32, 4096, 14'336, 32, 8, 0, 32'000, Embeddings::separate, 0, 8}},
    Preset{"llama-3.1-70b", "meta-llama/Llama-3.1-70B", "llama", {80, 8192, 28'672, 64, 8, 0, 128'256}},
    // The label of a shape that was read from a config.json.
    Preset{"custom", "", "llama", kLlama8bShape},
};
// clang-format on

// `name` must be that of a preset.
constexpr const Preset* findPreset(std::string_view name) { return &*std::ranges::find(kPresets, name, &Preset::name); }

}  // namespace weightlab::sizing
