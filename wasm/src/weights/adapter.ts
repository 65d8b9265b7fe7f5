// Finds the LoRA modules among a model's tensors, and their scales in PEFT's adapter_config.json.
import * as v from "valibot";
import { throwProblem } from "../errors/index.ts";
import { formatExcerpt, sanitizeLine } from "../util/index.ts";
import { createPatternLookup } from "./module-patterns.ts";
import { countWeights, isFloatTensor, type StoredTensor } from "./stored-tensor.ts";

export interface AdapterModule {
  name: string;
  rank: number;
  /** rank × inputs. */
  loraA: StoredTensor;
  /** outputs × rank. */
  loraB: StoredTensor;
  /** Undefined without a config. */
  scale: number | undefined;
}

const rankSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
/** Far above any real alpha, and low enough that the sum of the squared singular values stays finite. */
const maxAlpha = 1e12;
const alphaSchema = v.pipe(v.number(), v.minValue(-maxAlpha), v.maxValue(maxAlpha));

/** The defaults are PEFT's. */
const configSchema = v.looseObject({
  r: v.optional(rankSchema, 8),
  lora_alpha: v.optional(alphaSchema, 8),
  use_rslora: v.nullish(v.boolean(), false),
  rank_pattern: v.nullish(v.record(v.string(), rankSchema), {}),
  alpha_pattern: v.nullish(v.record(v.string(), alphaSchema), {}),
});

/** Not inferred from the schema, because the package's declarations must not import Valibot. */
export interface AdapterConfig extends Record<string, unknown> {
  r: number;
  lora_alpha: number;
  use_rslora: boolean;
  rank_pattern: Record<string, number>;
  alpha_pattern: Record<string, number>;
}

/** With any of these set, the update is not scale · B · A. */
const unsupportedOptions = {
  use_dora: "DoRA",
  use_qalora: "QA-LoRA",
  use_bdlora: "BD-LoRA",
  alora_invocation_tokens: "aLoRA",
  arrow_config: "Arrow",
  lora_bias: "LoRA bias",
  target_parameters: "LoRA on nn.Parameter",
};
/** These also change the base model's weights, in a way that depends on the rank. */
const unsupportedInitializations = /^(?:pissa|olora|corda|loftq|lora_ga)/i;
/** The tensors that reveal such a variant without its config. */
const unsupportedTensors = {
  DoRA: /\.lora_magnitude_vector\b/,
  AdaLoRA: /\.lora_E\b/,
  "LoRA bias": /\.lora_B\.(?:[^.]+\.)?bias$/,
};

/** The module, the factor and the suffix, which may hold the name of the adapter. */
const factorPattern = /^(.+)\.(lora_(?:embedding_)?)([AB])((?:\.[^.]+){0,2})$/s;

const throwUnsupported = (name: string, source: string) =>
  throwProblem({ code: "unsupportedAdapter", name, given: formatExcerpt(source) });

/** `json` is the parsed adapter_config.json. */
export function parseAdapterConfig(json: Readonly<Record<string, unknown>>): AdapterConfig {
  const { peft_type: method = "LORA", init_lora_weights: initialization } = json;
  if (method !== "LORA") throwUnsupported(formatExcerpt(JSON.stringify(method)), "peft_type");
  for (const [key, name] of Object.entries(unsupportedOptions)) {
    const value = json[key];
    if (Array.isArray(value) ? value.length > 0 : value) throwUnsupported(name, key);
  }
  if (typeof initialization === "string" && unsupportedInitializations.test(initialization))
    throwUnsupported(formatExcerpt(initialization), "init_lora_weights");
  const result = v.safeParse(configSchema, json, { abortEarly: true });
  if (result.success) return { ...json, ...result.output };
  return throwProblem({ code: "invalidAdapterConfig", path: formatExcerpt(v.getDotPath(result.issues[0]) ?? "") });
}

function createScaleLookup(config: AdapterConfig): (moduleName: string, rank: number) => number {
  const getRank = createPatternLookup(config.rank_pattern, config.r);
  const getAlpha = createPatternLookup(config.alpha_pattern, config.lora_alpha);
  return (moduleName, rank) => {
    const expected = getRank(moduleName);
    if (rank !== expected)
      throwProblem({ code: "adapterRankMismatch", module: sanitizeLine(moduleName), expected, found: rank });
    return getAlpha(moduleName) / (config.use_rslora ? Math.sqrt(rank) : rank);
  };
}

export function listAdapterModules(
  tensors: readonly StoredTensor[],
  config: AdapterConfig | undefined,
): AdapterModule[] {
  for (const [variant, pattern] of Object.entries(unsupportedTensors)) {
    const match = tensors.map(({ name }) => pattern.exec(name)?.[0]).find(Boolean);
    if (match) throwUnsupported(variant, match.slice(1));
  }
  const tensorsByName = new Map(tensors.map((tensor) => [tensor.name, tensor]));
  const getScale = config && createScaleLookup(config);
  const moduleNames = new Set<string>();
  return tensors.flatMap((tensor) => {
    const [, name, prefix, factor, suffix] = factorPattern.exec(tensor.name) ?? [];
    if (name === undefined) return [];
    if (tensor.shape.length > 2) throwUnsupported("convolutional LoRA", tensor.name);
    const [loraA, loraB] = ["A", "B"].map((each) => tensorsByName.get(`${name}.${prefix}${each}${suffix}`));
    const isFactor = (each: StoredTensor) => each.shape.length === 2 && isFloatTensor(each) && countWeights(each) > 0;
    const rank = loraA?.shape[0];
    if (
      !loraA ||
      !loraB ||
      !rank ||
      ![loraA, loraB].every(isFactor) ||
      loraB.shape[1] !== rank ||
      (factor === "A" && moduleNames.has(name))
    )
      return throwProblem({ code: "invalidAdapterModule", module: sanitizeLine(name) });
    if (factor === "B") return [];
    moduleNames.add(name);
    return [{ name, rank, loraA, loraB, scale: getScale?.(name, rank) }];
  });
}
