import { normalizeStudentId } from "#wasm/exercises";
import { type Attempt, emptyAttempt, mergeAttempts } from "./attempt.ts";
import { deserializeAttempt, serializeAttempt } from "./attempt-format.ts";
import type { AttemptStorage, SheetKey } from "./attempt-storage.ts";
import { FallbackStorage } from "./fallback-storage.ts";

// These keys are a released format.
const studentKeyPrefix = "weightlab-student-";
const getAttemptKey = (hash: string, studentId: string) => `weightlab-work-${hash}-${normalizeStudentId(studentId)}`;
/** Holds the hash of the one sheet that adopted a legacy attempt. The attempt stays, for copies of the old release. */
const getAdopterKey = (legacyHash: string, studentId: string) =>
  `weightlab-adopted-${legacyHash}-${normalizeStudentId(studentId)}`;
/** Each sign-out changes it in `localStorage`. A tab whose copy in `sessionStorage` differs has been signed out. */
export const signOutTokenKey = "weightlab-sign-out";
const appliedTokenKey = "weightlab-applied-sign-out";

/** Notifies the other elements of this document, which get no `storage` event. */
const signOutEvents = new EventTarget();
/** Shared by the elements of a host page, whose `window.name` is not theirs to use. */
const memoryHolder = { name: "" };

/** Attempts are in `localStorage`. The active student id is in `sessionStorage`, so a new tab prompts for it. */
export class BrowserAttemptStorage implements AttemptStorage {
  readonly isLms = false;
  readonly canSignOut = true;
  failure: "browser" | undefined;
  readonly #storage: FallbackStorage;

  /** What Web Storage rejects is written to `holder.name`. */
  constructor(holder = memoryHolder) {
    this.#storage = new FallbackStorage(holder);
    // Release 0.1.0 wrote one attempt there, as three lines.
    const [key = "", studentId = "", json] = holder.name.split("\n");
    if (!key.startsWith(studentKeyPrefix) || !json) return;
    holder.name = "";
    this.#storage.setItem("localStorage", getAttemptKey(key.slice(studentKeyPrefix.length), studentId), json);
    this.#storage.setItem("sessionStorage", key, studentId);
  }

  #listStudentKeys(): string[] {
    return this.#storage.listKeys("sessionStorage").filter((key) => key.startsWith(studentKeyPrefix));
  }

  #forgetStudents(): void {
    for (const key of this.#listStudentKeys()) this.#storage.removeItem("sessionStorage", key);
  }

  #applySignOutToken(): void {
    const [token] = this.#storage.getValues("localStorage", signOutTokenKey);
    if (token === undefined || token === this.#storage.getValues("sessionStorage", appliedTokenKey)[0]) return;
    this.#forgetStudents();
    this.#storage.setItem("sessionStorage", appliedTokenKey, token);
  }

  /** False if a sheet with another title has adopted the student's legacy attempt. */
  #ownsLegacyAttempt({ hash, legacyHash }: SheetKey, studentId: string): boolean {
    return (this.#storage.getValues("localStorage", getAdopterKey(legacyHash, studentId))[0] ?? hash) === hash;
  }

  #readAttempts(hash: string, studentId: string): Attempt[] {
    return this.#storage.getValues("localStorage", getAttemptKey(hash, studentId)).map(deserializeAttempt);
  }

  getActiveStudentId({ hash, legacyHash }: SheetKey): string | undefined {
    this.#applySignOutToken();
    return [hash, legacyHash].flatMap((each) => this.#storage.getValues("sessionStorage", studentKeyPrefix + each))[0];
  }

  loadAttempt(sheet: SheetKey, studentId: string): Attempt {
    const hashes = this.#ownsLegacyAttempt(sheet, studentId) ? [sheet.hash, sheet.legacyHash] : [sheet.hash];
    const [newest = emptyAttempt, ...others] = hashes.flatMap((hash) => this.#readAttempts(hash, studentId));
    return others.reduce(mergeAttempts, newest);
  }

  /** Saves without signing the student in. Returns false if Web Storage rejected `attempt`. */
  writeAttempt({ hash }: SheetKey, studentId: string, attempt: Attempt): boolean {
    return this.#storage.setItem("localStorage", getAttemptKey(hash, studentId), serializeAttempt(attempt));
  }

  eraseAttempt(sheet: SheetKey, studentId: string): void {
    this.#storage.removeItem("localStorage", getAttemptKey(sheet.hash, studentId));
    if (!this.#ownsLegacyAttempt(sheet, studentId)) return;
    this.#storage.removeItem("localStorage", getAttemptKey(sheet.legacyHash, studentId));
    this.#storage.removeItem("localStorage", getAdopterKey(sheet.legacyHash, studentId));
  }

  saveAttempt(sheet: SheetKey, studentId: string, attempt: Attempt): void {
    this.failure = this.writeAttempt(sheet, studentId, attempt) ? undefined : "browser";
    if (this.#ownsLegacyAttempt(sheet, studentId) && this.#readAttempts(sheet.legacyHash, studentId).length > 0)
      this.#storage.setItem("localStorage", getAdopterKey(sheet.legacyHash, studentId), sheet.hash);
    this.#applySignOutToken();
    // A tab has one student at a time, so signing in also signs the previous student out of the other sheets.
    const isOtherStudent = (id: string) => normalizeStudentId(id) !== normalizeStudentId(studentId);
    const activeIds = this.#listStudentKeys().flatMap((key) => this.#storage.getValues("sessionStorage", key));
    if (activeIds.some(isOtherStudent)) {
      this.#forgetStudents();
      signOutEvents.dispatchEvent(new Event("signout"));
    }
    this.#storage.setItem("sessionStorage", studentKeyPrefix + sheet.hash, studentId);
  }

  signOut(sheet: SheetKey, studentId: string, shouldErase: boolean): void {
    this.#storage.setItem("localStorage", signOutTokenKey, Math.random().toString(36));
    this.#forgetStudents();
    if (shouldErase) this.eraseAttempt(sheet, studentId);
    signOutEvents.dispatchEvent(new Event("signout"));
  }

  observeChanges(listener: () => void, signal: AbortSignal): void {
    // A page in the back/forward cache misses `storage` events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, listener, { signal });
    signOutEvents.addEventListener("signout", listener, { signal });
  }
}
