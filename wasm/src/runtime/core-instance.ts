import createCore, { type Core } from "../../generated/core.js";

export type { Core };

/** Creates an instance of the compiled core, with its own linear memory. */
export function instantiateCore(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    createCore({
      // Emscripten would otherwise resolve the URL of a .wasm file, which is never fetched.
      locateFile: () => "",
      instantiateWasm(imports: WebAssembly.Imports, onInstance: (instance: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(module, imports).then(onInstance, reject);
      },
    }).then(resolve, reject);
  });
}
