import { isFramed } from "../components/transfer.ts";
import type { WeightLab } from "../element/element.ts";

/** Longer than any lab on a phone. */
const reservedHeight = "20000px";

/**
 * A browser restores the scroll offset while the document loads, which is before `lab` has any content. After a reload,
 * or Back from another site, the document is therefore kept long until `lab` has settled.
 */
export function reserveScrollRange(lab: WeightLab): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (isFramed() || (navigation?.type !== "reload" && navigation?.type !== "back_forward")) return;
  const { style } = document.documentElement;
  style.minHeight = reservedHeight;
  const controller = new AbortController();
  const releaseRange = () => {
    if (!lab.store || lab.status === "running") return;
    controller.abort();
    requestAnimationFrame(() => style.removeProperty("min-height"));
  };
  for (const type of ["statechange", "result"]) lab.addEventListener(type, releaseRange, { signal: controller.signal });
}
