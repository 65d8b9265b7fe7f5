export * from "./columns.ts";
export * from "./decode.ts";
export { checkJsonDepth } from "./json-scanner.ts";
export * from "./limits.ts";
export * from "./parse-dataset.ts";
export * from "./preview.ts";
export { normalizeLineEndings, textBlockLength } from "./text-blocks.ts";
