import { afterEach } from "node:test";
import { getCatalog } from "#wasm/locales";
import { getRuntime } from "#wasm/runtime";
import { labs } from "../../web/src/labs/index.ts";
import { LabStore } from "../../web/src/state/lab-store.ts";
import { parseLink } from "../../web/src/state/link.ts";

const activeStores = [];

/** Cancels the computations of every open store, which would otherwise queue ahead of the next test's. */
export function closeStores() {
  for (const store of activeStores.splice(0)) store.setActive(false);
}
afterEach(closeStores);

/** Returns an active LabStore without a DOM, opened at the link `hash` and extended with test helpers. */
export async function openStore(hash = "", snapshot = {}, recentFiles = []) {
  let notifyChange = () => {};
  const store = new LabStore(await getRuntime(), labs, () => notifyChange());
  for (const source of recentFiles) store.dispatch({ type: "addRecentFile", source });
  store.dispatch({ type: "openLink", parsedLink: parseLink(hash), snapshot });
  store.setActive(true);
  activeStores.push(store);
  return Object.assign(store, {
    async waitUntil(predicate) {
      while (!predicate()) {
        await new Promise((resolve) => {
          notifyChange = resolve;
        });
      }
    },
    /** Resolves with the current report, if any, once no computation or file load is running. */
    async waitUntilIdle() {
      const isRunning = () => store.status.kind === "running" || store.referenceStatus.kind === "running";
      await store.waitUntil(() => !isRunning() && !store.state.isLoadingFile);
      return store.currentReport;
    },
    /** Enters `text` in the field `name` one character at a time, then blurs the field. */
    typeText(name, text, language = "en") {
      for (let end = 0; end <= text.length; end++)
        store.dispatch({ type: "editField", name, text: text.slice(0, end), marks: getCatalog(language) });
      store.dispatch({ type: "blurField", name });
    },
  });
}

export const createFileSource = (name, text, origin = "picked") => ({
  name,
  origin,
  contents: new TextEncoder().encode(text),
});
