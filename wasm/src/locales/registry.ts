// One export for each language, named by its code.
export { en } from "./en/index.ts";
export { tr } from "./tr/index.ts";
