/** The scores of each run, indexed by run. They may be stored in any order. */
export class ScoreCache {
  /** The length of the prefix of runs that are all stored. */
  contiguousRunCount = 0;
  readonly #scoresPerRun: number;
  readonly #scores: Float64Array;
  readonly #isStored: Uint8Array;

  constructor(scoresPerRun: number, runCount: number, previous?: ScoreCache) {
    const capacity = Math.max(runCount, previous?.contiguousRunCount ?? 0);
    this.#scoresPerRun = scoresPerRun;
    this.#scores = new Float64Array(capacity * scoresPerRun);
    this.#isStored = new Uint8Array(capacity);
    if (previous) this.storeScores(0, previous.getScores(previous.contiguousRunCount));
  }

  storeScores(firstRun: number, scores: Float64Array): void {
    this.#scores.set(scores, firstRun * this.#scoresPerRun);
    this.#isStored.fill(1, firstRun, firstRun + scores.length / this.#scoresPerRun);
    while (this.#isStored[this.contiguousRunCount]) this.contiguousRunCount++;
  }

  /** A view of the scores of the first `runCount` runs. */
  getScores(runCount: number): Float64Array {
    return this.#scores.subarray(0, runCount * this.#scoresPerRun);
  }
}
