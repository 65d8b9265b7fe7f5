import { endMarker } from "#wasm/schema";
import { isFramed } from "../components/transfer.ts";
import { deserializeHistoryState, serializeHistoryState } from "../state/history-state.ts";
import { type Link, linkKeys, serializeLink } from "../state/link.ts";
import type { SessionSnapshot } from "../state/snapshot.ts";

// WebKit throws after 100 history writes in 30 seconds, so writes beyond a burst are throttled.
const burstLimit = { writeCount: 30, milliseconds: 30_000 };
const throttleMilliseconds = 500;

const isLinkPair = (pair: string) => ["v", endMarker, ...linkKeys].includes(pair.replace(/=.*/s, ""));

/** Splits the URL into the page's address and any link entries that were typed after `?` instead of `#`. */
function parseLocation(): { address: string; queryLink: string } {
  const [path = "", query = ""] = location.href.replace(/#.*/s, "").split(/\?(.*)/s);
  const pairs = query.split("&").filter(Boolean);
  // Hosts add their own `v` parameter, so it alone is not a link.
  const hasQueryLink = pairs.some((pair) => isLinkPair(pair) && !pair.startsWith("v=")) && location.hash.length <= 1;
  const hostPairs = hasQueryLink ? pairs.filter((pair) => !isLinkPair(pair)) : pairs;
  return {
    address: hostPairs.length > 0 ? `${path}?${hostPairs.join("&")}` : path,
    queryLink: hasQueryLink ? pairs.filter(isLinkPair).join("&") : "",
  };
}

const getRouteKey = ({ lab, part, step, run, sheet }: Link) => String([lab, part, step, run, sheet]);

export interface Navigation {
  hash: string;
  snapshot: SessionSnapshot | undefined;
  /** True for Back or Forward between entries that were reached from the same opened link. */
  isSameVisit: boolean;
}

type HistoryEntry = [hash: string, stateJson: string];

/** Syncs the URL and `history.state` with the store. Only a route change adds a history entry, and never in a frame. */
export class AddressBar {
  readonly #initialLocation = parseLocation();
  readonly address = this.#initialLocation.address;
  #visitId = Number.NaN;
  #routeKey: string | undefined;
  #pendingEntry: HistoryEntry | undefined;
  #writtenEntry: HistoryEntry | undefined;
  #recentWriteTimes: number[] = [];
  #throttleTimeoutId: ReturnType<typeof setTimeout> | undefined;

  /** Calls `listener` for the current URL, and after every later navigation. */
  observeNavigation(listener: (navigation: Navigation) => void): void {
    const handleNavigation = (hash: string) => {
      const { visitId, snapshot } = deserializeHistoryState(history.state);
      const isSameVisit = visitId === this.#visitId;
      clearTimeout(this.#throttleTimeoutId);
      this.#throttleTimeoutId = this.#routeKey = this.#pendingEntry = this.#writtenEntry = undefined;
      this.#visitId = visitId ?? Math.random();
      listener({ hash, snapshot, isSameVisit });
    };
    // Typing or following a hash also fires popstate.
    addEventListener("popstate", () => handleNavigation(location.hash));
    handleNavigation(this.#initialLocation.queryLink || location.hash);
  }

  writeLink(link: Link, snapshot: SessionSnapshot): void {
    const shouldPush = this.#routeKey !== undefined && this.#routeKey !== getRouteKey(link) && !isFramed();
    // A throttled write belongs to the entry that is being left.
    if (shouldPush) this.#flushEntry("replaceState");
    this.#routeKey = getRouteKey(link);
    this.#pendingEntry = [
      serializeLink(link),
      JSON.stringify(serializeHistoryState({ visitId: this.#visitId, snapshot })),
    ];
    if (shouldPush) this.#flushEntry("pushState");
    else if (this.#throttleTimeoutId === undefined) this.#flushEntry("replaceState");
    // The page scrolls to a step itself. The browser would override that with an offset from after the next route's render.
    const scrollRestoration = link.step === undefined ? "auto" : "manual";
    if (history.scrollRestoration !== scrollRestoration) history.scrollRestoration = scrollRestoration;
  }

  #flushEntry(method: "pushState" | "replaceState"): void {
    clearTimeout(this.#throttleTimeoutId);
    this.#throttleTimeoutId = undefined;
    if (!this.#pendingEntry || String(this.#pendingEntry) === String(this.#writtenEntry)) return;
    this.#writtenEntry = this.#pendingEntry;
    const [hash, stateJson] = this.#pendingEntry;
    try {
      history[method](JSON.parse(stateJson), "", `${this.address}#${hash}`);
    } catch {
      // Some viewers give the page an immutable URL. Copied links do not depend on it.
    }
    const now = performance.now();
    this.#recentWriteTimes = [...this.#recentWriteTimes.filter((time) => now - time < burstLimit.milliseconds), now];
    if (this.#recentWriteTimes.length > burstLimit.writeCount)
      this.#throttleTimeoutId = setTimeout(() => this.#flushEntry("replaceState"), throttleMilliseconds);
  }
}
