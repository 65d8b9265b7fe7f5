// Writes model files for tests, independently of the package's own writer.

/** Seeded weights with a bell-shaped distribution and a standard deviation of `scale`. */
export function createWeights(count, seed, scale = 0.02) {
  let state = Math.imul(seed + 1, 2654435761);
  const nextUniform = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32 - 0.5;
  };
  return new Float32Array(count).map(() => 2 * scale * (nextUniform() + nextUniform() + nextUniform()));
}

const countWeights = (shape) => shape.reduce((product, length) => product * length, 1);

const encoders = {
  F16: (values) => Float16Array.from(values),
  BF16: (values) => Uint16Array.from(new Uint32Array(Float32Array.from(values).buffer), (bits) => bits >>> 16),
  F32: (values) => Float32Array.from(values),
  F64: (values) => Float64Array.from(values),
  I32: (values) => Int32Array.from(values),
};

const decoders = {
  F16: (buffer) => new Float16Array(buffer),
  BF16: (buffer) => new Float32Array(Uint32Array.from(new Uint16Array(buffer), (code) => code << 16).buffer),
  F32: (buffer) => new Float32Array(buffer),
  F64: (buffer) => new Float64Array(buffer),
};

/** A tensor is `{ shape, dtype = "F32" }` with `values`, or `byteLength` zero bytes, or else random weights. */
function encodeTensor({ shape, dtype = "F32", values, byteLength }, seed) {
  if (byteLength !== undefined) return Buffer.alloc(byteLength);
  return Buffer.from(encoders[dtype](values ?? createWeights(countWeights(shape), seed)).buffer);
}

const encodeUint32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const encodeUint64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const encodeString = (text) => Buffer.concat([encodeUint64(Buffer.byteLength(text)), Buffer.from(text)]);

export const encodeSafetensorsHeader = (header) => encodeString(JSON.stringify(header));

/** `tensors` maps names to tensors. */
export function encodeSafetensors(tensors) {
  const data = Object.values(tensors).map(encodeTensor);
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { shape, dtype = "F32" }], index) => {
    end += data[index].length;
    return [name, { dtype, shape, data_offsets: [end - data[index].length, end] }];
  });
  return Buffer.concat([encodeSafetensorsHeader(Object.fromEntries(entries)), ...data]);
}

/** Each tensor's `dtype`, `shape` and `bytes` by name, with the `values` of a floating-point one. */
export async function decodeSafetensors(blob) {
  const buffer = await blob.arrayBuffer();
  const dataOffset = 8 + new DataView(buffer).getUint32(0, true);
  const { __metadata__, ...header } = JSON.parse(Buffer.from(buffer, 8, dataOffset - 8));
  const entries = Object.entries(header).map(([name, { dtype, shape, data_offsets: offsets }]) => {
    const bytes = buffer.slice(...offsets.map((offset) => dataOffset + offset));
    return [name, { dtype, shape, bytes: Buffer.from(bytes), values: decoders[dtype]?.(bytes) }];
  });
  return Object.fromEntries(entries);
}

const ggmlTypes = { F32: 0, F16: 1, Q4_K: 12, IQ2_XS: 17, I32: 26, F64: 28, BF16: 30, FUTURE: 999 };

/** Its metadata has an alignment of 64, `tokenCount` strings and a nested array. */
export function encodeGguf(tensors, { version = 3, tokenCount = 3 } = {}) {
  const padBytes = (bytes) => Buffer.concat([bytes, Buffer.alloc((64 - (bytes.length % 64)) % 64)]);
  const encodeArrayHeader = (type, length) => [encodeUint32(type), encodeUint64(length)];
  const tokens = Array.from({ length: tokenCount }, (_, index) => encodeString(`token ${index}`));
  const metadata = [
    [encodeString("tokens"), encodeUint32(9), ...encodeArrayHeader(8, tokenCount), Buffer.concat(tokens)],
    [encodeString("nested"), encodeUint32(9), ...encodeArrayHeader(9, 1), ...encodeArrayHeader(2, 3), Buffer.alloc(6)],
    [encodeString("general.alignment"), encodeUint32(4), encodeUint32(64)],
  ];
  const data = Object.values(tensors).map((tensor, index) => padBytes(encodeTensor(tensor, index)));
  const infos = Object.entries(tensors).map(([name, { shape, dtype = "F32" }], index) => [
    encodeString(name),
    encodeUint32(shape.length),
    ...shape.toReversed().map(encodeUint64),
    encodeUint32(ggmlTypes[dtype]),
    encodeUint64(Buffer.concat(data.slice(0, index)).length),
  ]);
  const counts = [encodeUint32(version), encodeUint64(infos.length), encodeUint64(metadata.length)];
  return Buffer.concat([
    padBytes(Buffer.concat([Buffer.from("GGUF"), ...counts, ...metadata.flat(), ...infos.flat()])),
    ...data,
  ]);
}

export const createModelFiles = (tensors) => ({ "model.safetensors": new Blob([encodeSafetensors(tensors)]) });

/** The two factors of a LoRA module. `a` and `b` override the fields of each tensor. */
export const createFactors = (module, [outputCount, rank, inputCount], a = {}, b = a) => ({
  [`${module}.lora_A.weight`]: { shape: [rank, inputCount], ...a },
  [`${module}.lora_B.weight`]: { shape: [outputCount, rank], ...b },
});

export const createAdapterFiles = (tensors, config) => ({
  "adapter_model.safetensors": new Blob([encodeSafetensors(tensors)]),
  ...(config && { "adapter_config.json": new Blob([JSON.stringify({ peft_type: "LORA", ...config })]) }),
});

/** Expands file descriptions: `{ text }`, `{ json }`, `{ safetensors }` or `{ gguf, version }`, cut to any `length`. */
export function expandModelFiles(descriptions) {
  const entries = Object.entries(descriptions).map(([name, { text, json, safetensors, gguf, version, length }]) => {
    const contents =
      (safetensors && encodeSafetensors(safetensors)) ??
      (gguf && encodeGguf(gguf, { version })) ??
      Buffer.from(text ?? JSON.stringify(json), "latin1");
    return [name, new Blob([contents]).slice(0, length)];
  });
  return Object.fromEntries(entries);
}
