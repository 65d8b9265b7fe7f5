// A GGUF file is its magic, version and counts; its metadata; its tensor infos; and, at the next aligned offset, its data.
import { throwProblem } from "../errors/index.ts";
import { sanitizeLine } from "../util/index.ts";
import {
  checkFileLength,
  checkTensorRanges,
  countWeights,
  type ModelFile,
  maxHeaderBytes,
  maxTensorCount,
  readFileBytes,
  type StoredTensor,
  throwInvalidFile,
} from "./stored-tensor.ts";

/** By `ggml_type`, as of ggml 0.12. */
const tensorTypes: Partial<Record<number, [dtype: string, blockSize: number, blockBytes: number]>> = {
  0: ["f32", 1, 4],
  1: ["f16", 1, 2],
  2: ["q4_0", 32, 18],
  3: ["q4_1", 32, 20],
  6: ["q5_0", 32, 22],
  7: ["q5_1", 32, 24],
  8: ["q8_0", 32, 34],
  9: ["q8_1", 32, 36],
  10: ["q2_k", 256, 84],
  11: ["q3_k", 256, 110],
  12: ["q4_k", 256, 144],
  13: ["q5_k", 256, 176],
  14: ["q6_k", 256, 210],
  15: ["q8_k", 256, 292],
  16: ["iq2_xxs", 256, 66],
  17: ["iq2_xs", 256, 74],
  18: ["iq3_xxs", 256, 98],
  19: ["iq1_s", 256, 50],
  20: ["iq4_nl", 32, 18],
  21: ["iq3_s", 256, 110],
  22: ["iq2_s", 256, 82],
  23: ["iq4_xs", 256, 136],
  24: ["i8", 1, 1],
  25: ["i16", 1, 2],
  26: ["i32", 1, 4],
  27: ["i64", 1, 8],
  28: ["f64", 1, 8],
  29: ["iq1_m", 256, 56],
  30: ["bf16", 1, 2],
  34: ["tq1_0", 256, 54],
  35: ["tq2_0", 256, 66],
  39: ["mxfp4", 32, 17],
  40: ["nvfp4", 64, 36],
  41: ["q1_0", 128, 18],
};

const [uint32Type, stringType, arrayType] = [4, 8, 9];
/** By metadata value type. For a string and an array, the size of an empty one. */
const valueBytes = [1, 1, 2, 2, 4, 4, 4, 1, 8, 12, 8, 8, 8];
const minMetadataEntryBytes = 13;
const minTensorInfoBytes = 24;
const maxArrayDepth = 8;
const maxDimensionCount = 4;
const maxNameBytes = 65_535;
const defaultAlignment = 32;
const bufferBytes = 2 ** 20;

export const isGguf = (prefix: string): boolean => prefix.startsWith("GGUF");

/** Reads little-endian values in order, through a buffer of bounded size. */
class HeaderCursor {
  offset = 0;
  readonly #file: ModelFile;
  #buffer = new DataView(new ArrayBuffer(0));
  #bufferOffset = 0;

  constructor(file: ModelFile) {
    this.#file = file;
  }

  checkRemainingBytes(byteCount: number): void {
    if (this.offset + byteCount > maxHeaderBytes) throwInvalidFile(this.#file, `header size > ${maxHeaderBytes}`);
    checkFileLength(this.#file, this.offset + byteCount);
  }

  skipBytes(byteCount: number): void {
    this.checkRemainingBytes(byteCount);
    this.offset += byteCount;
  }

  /** Advances by `byteCount`, and returns the index of those bytes in the buffer. */
  async #takeBytes(byteCount: number): Promise<number> {
    const begin = this.offset;
    this.skipBytes(byteCount);
    if (this.offset > this.#bufferOffset + this.#buffer.byteLength) {
      const bytes = await readFileBytes(this.#file, begin, Math.min(begin + bufferBytes, this.#file.blob.size));
      this.#buffer = new DataView(bytes.buffer);
      this.#bufferOffset = begin;
    }
    return begin - this.#bufferOffset;
  }

  async readUint32(): Promise<number> {
    const index = await this.#takeBytes(4);
    return this.#buffer.getUint32(index, true);
  }

  /** Inexact above 2^53, where no count or offset passes its range check. */
  async readUint64(): Promise<number> {
    const index = await this.#takeBytes(8);
    return this.#buffer.getUint32(index, true) + 2 ** 32 * this.#buffer.getUint32(index + 4, true);
  }

  async readName(): Promise<string> {
    const length = await this.readUint64();
    if (length > maxNameBytes) throwInvalidFile(this.#file, `name length > ${maxNameBytes}`);
    const index = await this.#takeBytes(length);
    return new TextDecoder().decode(new Uint8Array(this.#buffer.buffer, index, length));
  }

  async skipValues(type: number, count: number, depth = 0): Promise<void> {
    const minBytes = valueBytes[type];
    if (minBytes === undefined || depth > maxArrayDepth) throwInvalidFile(this.#file, "metadata value type");
    if (type !== stringType && type !== arrayType) return this.skipBytes(count * minBytes);
    this.checkRemainingBytes(count * minBytes);
    for (let index = 0; index < count; index++) {
      if (type === stringType) this.skipBytes(await this.readUint64());
      else await this.skipValues(await this.readUint32(), await this.readUint64(), depth + 1);
    }
  }
}

/** Skips the metadata, and returns its `general.alignment`. */
async function readAlignment(file: ModelFile, cursor: HeaderCursor, entryCount: number): Promise<number> {
  let alignment = defaultAlignment;
  for (let index = 0; index < entryCount; index++) {
    const [key, type] = [await cursor.readName(), await cursor.readUint32()];
    if (key === "general.alignment") {
      alignment = type === uint32Type ? await cursor.readUint32() : 0;
      if (alignment === 0) throwInvalidFile(file, key);
    } else {
      await cursor.skipValues(type, 1);
    }
  }
  return alignment;
}

/** Its `byteOffset` is relative to the start of the data. */
async function readTensorInfo(file: ModelFile, cursor: HeaderCursor, alignment: number): Promise<StoredTensor> {
  const name = await cursor.readName();
  const dimensionCount = await cursor.readUint32();
  if (dimensionCount > maxDimensionCount) throwInvalidFile(file, "n_dimensions", name);
  // GGUF lists the contiguous dimension first.
  const shape: number[] = [];
  while (shape.length < dimensionCount) shape.unshift(await cursor.readUint64());
  const type = await cursor.readUint32();
  const byteOffset = await cursor.readUint64();
  const [dtype, blockSize, blockBytes] =
    tensorTypes[type] ?? throwProblem({ code: "unknownTensorType", file: sanitizeLine(file.name), given: type });
  if (!shape.every(Number.isSafeInteger) || (shape.at(-1) ?? 1) % blockSize !== 0)
    throwInvalidFile(file, "dimensions", name);
  if (byteOffset % alignment !== 0) throwInvalidFile(file, "offset", name);
  return { name, dtype, shape, file, byteOffset, byteLength: (countWeights({ shape }) / blockSize) * blockBytes };
}

export async function readGguf(file: ModelFile): Promise<StoredTensor[]> {
  const cursor = new HeaderCursor(file);
  cursor.skipBytes("GGUF".length);
  const version = await cursor.readUint32();
  // A big-endian file has its version in the last of these four bytes.
  if (version > 0 && version % 2 ** 24 === 0) throwProblem({ code: "bigEndianGguf", file: sanitizeLine(file.name) });
  if (version !== 2 && version !== 3)
    throwProblem({ code: "ggufVersion", file: sanitizeLine(file.name), given: version });
  const [tensorCount, entryCount] = [await cursor.readUint64(), await cursor.readUint64()];
  if (tensorCount > maxTensorCount) throwInvalidFile(file, `tensor_count > ${maxTensorCount}`);
  if (entryCount > maxTensorCount) throwInvalidFile(file, `metadata_kv_count > ${maxTensorCount}`);
  cursor.checkRemainingBytes(tensorCount * minTensorInfoBytes + entryCount * minMetadataEntryBytes);
  const alignment = await readAlignment(file, cursor, entryCount);
  const tensors: StoredTensor[] = [];
  while (tensors.length < tensorCount) tensors.push(await readTensorInfo(file, cursor, alignment));
  const dataOffset = Math.ceil(cursor.offset / alignment) * alignment;
  for (const tensor of tensors) tensor.byteOffset += dataOffset;
  checkTensorRanges(file, tensors);
  return tensors;
}
