// One line for each lab. index.ts checks the exported names and types against `LabName`.
export { adaptation } from "./adaptation/index.ts";
export { compression } from "./compression/index.ts";
export { quantization } from "./quantization/index.ts";
export { sizing } from "./sizing/index.ts";
export { weights } from "./weights/index.ts";
