import type { WeightDetails } from "../../errors/problem.ts";
import { formatByteSize, formatNumber } from "../../util/numbers.ts";
import type { ProblemMessages } from "../message-types.ts";
import { numberSymbols } from "./formats.ts";

const formatValue = (value: number) => formatNumber(value, numberSymbols);

export const weightProblems: Pick<ProblemMessages["problems"], keyof WeightDetails> = {
  labTakesNoFiles: (problem) => `The ${problem.lab} lab takes no model files; the weights lab does.`,
  noModelFile: () =>
    "There is no safetensors or GGUF file here. Look for model.safetensors, adapter_model.safetensors or a .gguf file.",
  notAModelFile: (problem) =>
    `"${problem.file}" is neither a safetensors nor a GGUF file. If it was downloaded, it may be empty or a web page: download it again.`,
  lfsPointer: (problem) =>
    `"${problem.file}" is a Git LFS pointer, not the file itself. Run git lfs pull, or download the file.`,
  pickleFile: (problem) =>
    `"${problem.file}" is a PyTorch pickle, which can run code and is never loaded. Use the model's safetensors file.`,
  truncatedModelFile: (problem) =>
    `"${problem.file}" is truncated: it has ${formatValue(problem.found)} bytes, and its header needs at least ${formatValue(problem.expected)}. The download may have been cut short.`,
  invalidModelFile: (problem) => `"${problem.file}" is damaged, or too large to read (${problem.path}).`,
  ggufVersion: (problem) =>
    `"${problem.file}" has GGUF version ${problem.given}. Only little-endian files of versions 2 and 3 are read.`,
  unknownTensorType: (problem) =>
    `"${problem.file}" has a tensor of ggml type ${problem.given}, which this weightlab does not know.`,
  missingShard: (problem) =>
    `The model's index lists the shard "${problem.file}", which is missing. Add it, or give the shards without the index.`,
  emptyModelFile: (problem) => `"${problem.file}" is empty. If it is being downloaded, wait until that has finished.`,
  bigEndianGguf: (problem) => `"${problem.file}" is a big-endian GGUF file. Use the model's little-endian file.`,
  incompleteShards: (problem) => `The shard "${problem.file}" is missing. Give all of the model's shards, or only one.`,
  severalModels: (problem) =>
    `"${problem.names[0]}" and "${problem.names[1]}" are not shards of one model. Give the files of one model only.`,
  slowAdapterPattern: (problem) =>
    `The pattern "${problem.given}" in adapter_config.json could take too long to match. Write it with fewer repetitions, and without a repeated group.`,
  duplicateTensor: (problem) =>
    `The tensor ${problem.tensor} is in both "${problem.names[0]}" and "${problem.names[1]}". Give the files of one model only.`,
  unknownTensor: (problem) =>
    `There is no floating-point matrix named "${problem.given}". The table tensors lists the names.`,
  nonFiniteWeight: (problem) =>
    `The tensor ${problem.tensor} has a NaN or infinite weight at index ${formatValue(problem.index)}. Its training may have diverged, or the file is damaged.`,
  unsupportedAdapter: (problem) =>
    `This adapter uses ${problem.name} (${problem.given}). Only plain LoRA, whose whole update is scale × B × A for two matrices, is supported.`,
  invalidAdapterConfig: (problem) => `adapter_config.json has an invalid value at ${problem.path}.`,
  invalidAdapterModule: (problem) =>
    `The module ${problem.module} does not have exactly one lora_A and one lora_B floating-point matrix of the same rank.`,
  adapterRankMismatch: (problem) =>
    `The module ${problem.module} has rank ${problem.found}, but adapter_config.json gives it ${problem.expected}. The two files may be of different adapters.`,
  adapterTooLarge: (problem) =>
    `The module ${problem.module} is too large to decompose. The limits are rank ${formatValue(problem.maxRank)} and ${formatByteSize(problem.limit, numberSymbols)} for its two factors.`,
  notAnAdapter: () => "These files have no lora_A and lora_B tensors, so there is no adapter to save at a lower rank.",
  adapterConfigRequired: () =>
    "Saving an adapter needs its adapter_config.json too, because PEFT cannot load it without one.",
  badTruncationRank: (problem) =>
    `The rank must be a whole number from 1 to the adapter's own, ${problem.limit}; got ${problem.given}.`,
};
