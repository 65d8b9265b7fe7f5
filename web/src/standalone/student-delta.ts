// weightlab.html carries student.html's script as a compressed delta against its own, with which it shares the wasm,
// the worker, the styles and the messages. The delta is inert text, so it is not parsed at startup.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { applyDelta, createDelta } from "fossil-delta";
import { decodeBase64, encodeBase64 } from "#wasm/util";

export const encodeStudentDelta = (pageScript: string, studentScript: string): string =>
  encodeBase64(deflateSync(createDelta(strToU8(pageScript), strToU8(studentScript)), { level: 9 }));

/** Throws if the result fails the delta's checksum, as it does if `pageScript` was altered. */
export const decodeStudentDelta = (pageScript: string, delta: string): string =>
  strFromU8(applyDelta<Uint8Array>(strToU8(pageScript), inflateSync(decodeBase64(delta))));
