// Chooses a model's files among those of its directory, and reads their headers.
import { decodeText } from "../datasets/index.ts";
import { throwProblem } from "../errors/index.ts";
import { isPlainObject, sanitizeLine } from "../util/index.ts";
import { type AdapterConfig, type AdapterModule, listAdapterModules, parseAdapterConfig } from "./adapter.ts";
import { isGguf, readGguf } from "./gguf.ts";
import { findQuantizationTensors } from "./quantized-layers.ts";
import { isSafetensors, readSafetensors } from "./safetensors.ts";
import { type ModelFile, maxHeaderBytes, readFileBytes, type StoredTensor, throwInvalidFile } from "./stored-tensor.ts";

export interface ModelContents {
  /** In the order of their files' names, then of each header. */
  tensors: StoredTensor[];
  /** Those of `tensors` that have a floating-point dtype, but belong to a quantized layer. */
  quantizationTensors: ReadonlySet<StoredTensor>;
  /** The files that were read: those with tensors, then any adapter config. */
  fileNames: string[];
  modules: AdapterModule[];
  adapterConfig: AdapterConfig | undefined;
}

// Each allows the " (1)" that a browser adds to a repeated download.
const adapterConfigPattern = /^adapter_config[^.]*\.json$/i;
const shardIndexPattern = /\.safetensors\.index[^.]*\.json$/i;
const tensorFilePattern = /\.(?:safetensors|gguf)$/i;
const pickleNamePattern = /\.(?:bin|pt|pth|ckpt|pkl)$/i;
const shardNamePattern = /^(.*)-(\d{5})-of-(\d{5})[^.]*(\.\w+)$/s;
const prefixLength = 64;

export const getBaseName = (path: string): string => path.replace(/^.*[\\/]/s, "");

export const isAdapterConfigName = (path: string): boolean => adapterConfigPattern.test(getBaseName(path));

export const hasTensorFileExtension = (path: string): boolean => tensorFilePattern.test(path);

const isAdapterFile = ({ name }: ModelFile) => getBaseName(name).startsWith("adapter_model");

/** Whether a directory's file of this name may be read, or may explain why nothing can be. */
export function isModelFileName(path: string): boolean {
  const name = getBaseName(path);
  // Hidden files include the ._NAME that macOS writes beside each file on other file systems.
  const patterns = [adapterConfigPattern, shardIndexPattern, tensorFilePattern, pickleNamePattern];
  return !name.startsWith(".") && patterns.some((pattern) => pattern.test(name));
}

/** The start of `file`, one character per byte. */
const readPrefix = async (file: ModelFile) =>
  String.fromCharCode(...(await readFileBytes(file, 0, Math.min(file.blob.size, prefixLength))));

function rejectLfsPointer({ name }: ModelFile, prefix: string): void {
  if (prefix.startsWith("version https://git-lfs")) throwProblem({ code: "lfsPointer", file: sanitizeLine(name) });
}

async function readJsonObject(file: ModelFile): Promise<Record<string, unknown>> {
  rejectLfsPointer(file, await readPrefix(file));
  if (file.blob.size > maxHeaderBytes) throwInvalidFile(file, `size > ${maxHeaderBytes}`);
  const bytes = await readFileBytes(file, 0, file.blob.size);
  try {
    const value: unknown = JSON.parse(decodeText(bytes, "utf-8", false));
    if (isPlainObject(value)) return value;
  } catch {
    // Reported below, like a value that is not an object.
  }
  return throwInvalidFile(file, "JSON");
}

/** The format follows from the contents, not from the name. A pickle is never parsed. */
async function readTensors(file: ModelFile): Promise<StoredTensor[]> {
  if (file.blob.size === 0) throwProblem({ code: "emptyModelFile", file: sanitizeLine(file.name) });
  const prefix = await readPrefix(file);
  if (isSafetensors(prefix)) return readSafetensors(file);
  if (isGguf(prefix)) return readGguf(file);
  rejectLfsPointer(file, prefix);
  // PyTorch writes a pickle, alone or in a zip.
  const isPickle = ["\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"].some((signature) => prefix.startsWith(signature));
  const isZippedPickle =
    prefix.startsWith("PK\x03\x04") && (pickleNamePattern.test(file.name) || prefix.includes(".pkl"));
  return throwProblem({
    code: isPickle || isZippedPickle ? "pickleFile" : "notAModelFile",
    file: sanitizeLine(file.name),
  });
}

/** With a shard index, all of its shards and no other copy of the model, such as consolidated.safetensors. */
async function applyShardIndex(index: ModelFile, files: readonly ModelFile[]): Promise<ModelFile[]> {
  const { weight_map: weightMap } = await readJsonObject(index);
  const names = new Set(Object.values(isPlainObject(weightMap) ? weightMap : throwInvalidFile(index, "weight_map")));
  for (const name of names) {
    if (typeof name !== "string") throwInvalidFile(index, "weight_map");
    if (!files.some((file) => getBaseName(file.name) === name))
      throwProblem({ code: "missingShard", file: sanitizeLine(name) });
  }
  return files.filter((file) => names.has(getBaseName(file.name)) || isAdapterFile(file));
}

async function isTensorFile(file: ModelFile): Promise<boolean> {
  if (isModelFileName(file.name) && hasTensorFileExtension(file.name)) return true;
  const prefix = await readPrefix(file);
  return isSafetensors(prefix) || isGguf(prefix);
}

async function selectTensorFiles(files: readonly ModelFile[]): Promise<{ tensorFiles: ModelFile[]; isIndexed?: true }> {
  const tensorFiles: ModelFile[] = [];
  for (const file of files) if (await isTensorFile(file)) tensorFiles.push(file);
  const [index, secondIndex] = files.filter(({ name }) => isModelFileName(name) && shardIndexPattern.test(name));
  if (index && !secondIndex) return { tensorFiles: await applyShardIndex(index, tensorFiles), isIndexed: true };
  if (tensorFiles.length > 0) return { tensorFiles };
  // Reading the largest file fails with the most likely cause.
  const otherFiles = files.filter(({ name }) => !/\.json$/i.test(name)).sort((a, b) => b.blob.size - a.blob.size);
  return otherFiles.length > 0 ? { tensorFiles: otherFiles.slice(0, 1) } : throwProblem({ code: "noModelFile" });
}

function checkUniqueNames(tensors: readonly StoredTensor[]): void {
  const filesByTensor = new Map<string, ModelFile>();
  for (const { name, file } of tensors) {
    const previous = filesByTensor.get(name);
    if (previous === file) throwInvalidFile(file, "name", name);
    if (previous)
      throwProblem({
        code: "duplicateTensor",
        tensor: sanitizeLine(name),
        names: [previous.name, file.name].map(sanitizeLine),
      });
    filesByTensor.set(name, file);
  }
}

/** Equal for the files that can be parts of one model. A GGUF file without a shard number is a whole model. */
function getModelKey(name: string): string {
  const [, stem, , count, extension] = shardNamePattern.exec(getBaseName(name)) ?? [];
  if (stem !== undefined) return `${stem}-of-${count}${extension}`;
  return /\.gguf$/i.test(name) ? name : "";
}

/** Throws unless the names are those of one model, besides its adapter. One shard may be read alone. */
function checkSingleModel(tensorFiles: readonly ModelFile[]): void {
  const names = tensorFiles.filter((file) => !isAdapterFile(file)).map(({ name }) => name);
  const [firstName = "", secondName] = names;
  const otherName = names.find((name) => getModelKey(name) !== getModelKey(firstName));
  if (otherName) throwProblem({ code: "severalModels", names: [firstName, otherName].map(sanitizeLine) });
  const [, stem, , count, extension] = shardNamePattern.exec(getBaseName(firstName)) ?? [];
  if (count === undefined || secondName === undefined) return;
  const numbers = new Set(names.map((name) => Number(shardNamePattern.exec(name)?.[2])));
  // Some models count their shards from 0.
  const firstNumber = numbers.has(0) ? 0 : 1;
  for (let number = firstNumber; number < firstNumber + Number(count); number++) {
    const file = sanitizeLine(`${stem}-${String(number).padStart(5, "0")}-of-${count}${extension}`);
    if (!numbers.has(number)) throwProblem({ code: "incompleteShards", file });
  }
}

/** `blobs` may include files that are not the model's, such as a tokenizer or an optimizer's state. */
export async function readModelFiles(blobs: Readonly<Record<string, Blob>>): Promise<ModelContents> {
  const files = Object.keys(blobs)
    .sort()
    .map((name) => ({ name, blob: blobs[name] as Blob }));
  const tensorsByFile: StoredTensor[][] = [];
  const { tensorFiles, isIndexed } = await selectTensorFiles(files);
  for (const file of tensorFiles) tensorsByFile.push(await readTensors(file));
  const tensors = tensorsByFile.flat();
  checkUniqueNames(tensors);
  if (!isIndexed) checkSingleModel(tensorFiles);
  const configFile = files.find(({ name }) => isAdapterConfigName(name));
  const adapterConfig = configFile && parseAdapterConfig(await readJsonObject(configFile));
  return {
    tensors,
    quantizationTensors: findQuantizationTensors(tensors),
    fileNames: [...tensorFiles, ...(configFile ? [configFile] : [])].map(({ name }) => name),
    modules: listAdapterModules(tensors, adapterConfig),
    adapterConfig,
  };
}
