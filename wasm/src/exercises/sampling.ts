/** Derives a student's seed and `draw` items. Released sheets and stored assignments depend on these results. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, createView, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Question } from "./sheet-schema.ts";
import { computeChecksum, deriveSheetSeed, normalizeStudentId } from "./students.ts";
import type { Variables } from "./variables.ts";

/** `round` counts the student's rejected variants of `question`. */
export type Sampler = (question: Question, studentId: string, round: number) => { seed: number; variables: Variables };

/** Needs no secret. The digits of one checksum, as a mixed-radix number, select the items in `draw`'s key order. */
export const samplePracticeVariant: Sampler = ({ id, draw = {} }, studentId, round) => {
  const seed = deriveSheetSeed(studentId, round);
  let quotient = computeChecksum(`${seed}/${id}`);
  const entries = Object.entries(draw).map(([name, items]) => {
    const item = items[quotient % items.length];
    quotient = Math.floor(quotient / items.length);
    return [name, item];
  });
  return { seed, variables: Object.fromEntries(entries) };
};

export const generateRandomHex = (byteCount: number): string => bytesToHex(randomBytes(byteCount));

export const generateSecret = (): string => generateRandomHex(32);

/** HMAC-SHA-256 of the JSON of `fields`. Web Crypto's HMAC is unavailable on pages that are served over HTTP. */
export const computeKeyedHash = (key: string, fields: (string | number)[]): Uint8Array =>
  hmac(sha256, utf8ToBytes(key), utf8ToBytes(JSON.stringify(fields)));

/** Hashes each `draw` name separately, so key order has no effect. A student's questions share their seed sequence. */
export const createKeyedSampler =
  (secret: string): Sampler =>
  ({ id, draw = {} }, studentId, round) => {
    const deriveUint32 = (...fields: string[]) =>
      createView(computeKeyedHash(secret, [normalizeStudentId(studentId), round, ...fields])).getUint32(0);
    const entries = Object.entries(draw).map(([name, items]) => [name, items[deriveUint32(id, name) % items.length]]);
    return { seed: deriveUint32(), variables: Object.fromEntries(entries) };
  };
