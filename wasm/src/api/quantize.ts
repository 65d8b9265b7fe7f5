import { serializeQuantizerProblem, throwProblem } from "../errors/index.ts";
import { getCatalog, withLocalizedErrors } from "../locales/index.ts";
import { createPlan, getRuntime } from "../runtime/index.ts";
import { findSetting, type Setting, type Settings } from "../schema/index.ts";
import { inspectValue } from "../util/index.ts";
import { checkArgument, checkObject, uncheckedField } from "./arguments.ts";

export type Quantizer = Settings<"compression">["quantizers"][number];

const maxValues = 2 ** 28;

async function quantizeAndDequantize(
  format: Quantizer,
  values: Float32Array | readonly number[],
  options: { groupSize?: number },
): Promise<Float32Array> {
  const { choices: allowed } = findSetting("compression", "quantizers") as Setting;
  if (!allowed.includes(format))
    throwProblem({ code: "badChoice", name: "format", given: inspectValue(format), allowed });
  checkObject("options", options, { groupSize: uncheckedField });
  const { groupSize = 0 } = options;
  const isNumberArray = Array.isArray(values) && values.every((value) => typeof value === "number");
  checkArgument(
    "values",
    isNumberArray || values instanceof Float32Array || values instanceof Float64Array,
    "Float32Array | number[]",
  );
  if (values.length > maxValues) throwProblem({ code: "tooManyValues", limit: maxValues });

  const { core } = await getRuntime();
  const [groupSizeError] = groupSize === 0 ? [] : createPlan(core, "compression", { groupSize }).validationErrors;
  if (groupSizeError) throwProblem(groupSizeError.problem);
  const { values: dequantized, error } = core.quantizeArray(
    format,
    values instanceof Float32Array ? values : Float32Array.from(values),
    groupSize,
  );
  return error ? throwProblem(serializeQuantizerProblem(error, format)) : dequantized;
}

/** Quantizes and dequantizes `values`. `groupSize` applies to `int2` to `int8`; 0 means one scale for all values. */
export function quantize(
  format: Quantizer,
  values: Float32Array | readonly number[],
  options: { groupSize?: number } = {},
): Promise<Float32Array> {
  return withLocalizedErrors(getCatalog(), () => quantizeAndDequantize(format, values, options));
}
