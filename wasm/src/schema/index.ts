export * from "./declarations.ts";
export * from "./link-format.ts";
export * from "./saved-copy-format.ts";
export * from "./setting-parser.ts";
