// A quantized checkpoint stores each layer as packed weights beside floating-point scales, which are not weights.
import { isFloatTensor, type StoredTensor } from "./stored-tensor.ts";

/** The layer, and the packed tensor's name in GPTQ and AWQ, compressed-tensors, HQQ, and FP8, MLX and bitsandbytes. */
const packedPattern = /^(.*\.)(?:qweight|weight_packed|W_q|weight)$/s;
/** bitsandbytes can store its packed bytes under a floating-point dtype, so only this tensor reveals them. */
const quantStatePattern = /^(.*\.)weight\.quant_state\./s;
const layerPartPattern =
  /^(.*\.)(?:weight|weight\.[^.]+|scales?|zeros?|biases|SCB|(?:weight|input)_(?:global_)?scale\w*|weight_zero_point)$/s;

/** Returns the floating-point tensors that hold a quantized layer's scales, offsets or packed weights. */
export function findQuantizationTensors(tensors: readonly StoredTensor[]): Set<StoredTensor> {
  const layers = new Set(
    tensors.flatMap(
      (tensor) =>
        (isFloatTensor(tensor) ? null : packedPattern.exec(tensor.name))?.[1] ??
        quantStatePattern.exec(tensor.name)?.[1] ??
        [],
    ),
  );
  return new Set(
    tensors.filter((tensor) => isFloatTensor(tensor) && layers.has(layerPartPattern.exec(tensor.name)?.[1] ?? "")),
  );
}
