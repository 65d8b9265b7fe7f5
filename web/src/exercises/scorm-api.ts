/** The SCORM 1.2 runtime API, which an LMS exposes as `API` on an ancestor or opener window. */
interface ScormApi {
  LMSInitialize(empty: ""): unknown;
  LMSFinish(empty: ""): unknown;
  LMSCommit(empty: ""): unknown;
  LMSGetValue(name: string): unknown;
  LMSSetValue(name: string, value: string): unknown;
}

function findApi(frame: (Window & { API?: ScormApi }) | null): ScormApi | undefined {
  if (!frame) return undefined;
  try {
    return frame.API ?? findApi(frame.parent === frame ? frame.opener : frame.parent);
  } catch {
    // Reading a property of a cross-origin window throws.
    return undefined;
  }
}

/** A session with the LMS. Names omit the "cmi." prefix. Without a session, reads are empty and writes fail. */
export class ScormConnection {
  readonly isConnected: boolean;
  #api = findApi(window);

  constructor() {
    this.isConnected = this.#callApi((api) => api.LMSInitialize("")) === "true";
    if (!this.isConnected) this.#api = undefined;
    addEventListener("pagehide", () => this.#callApi((api) => api.LMSFinish("")), { once: true });
  }

  /** The standard requires strings, but runtimes also return booleans and null, or throw. */
  #callApi(call: (api: ScormApi) => unknown): string {
    try {
      return this.#api ? String(call(this.#api)) : "";
    } catch {
      return "";
    }
  }

  getValue(name: string): string {
    return this.#callApi((api) => api.LMSGetValue(`cmi.${name}`));
  }

  /** Writes every value, and returns false if any was rejected. */
  setValues(values: Record<string, string | number>): boolean {
    return Object.entries(values)
      .map(([name, value]) => this.#callApi((api) => api.LMSSetValue(`cmi.${name}`, String(value))))
      .every((result) => result === "true");
  }

  commitValues(): boolean {
    return this.#callApi((api) => api.LMSCommit("")) === "true";
  }
}
