export * from "./quantize.ts";
export * from "./run.ts";
export * from "./truncate-adapter.ts";
