import { html, render, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { replaceStaleTranslations } from "./translation.ts";

/** Deferred rendering of expensive blocks: visible blocks render in a microtask, and the others one per task when idle. */

interface LazyBlock {
  render(width: number): unknown;
  /** Set for a result that will soon be replaced, which is rendered only while visible. */
  isTransient: boolean;
  width?: number;
  isVisible?: boolean;
}

const blocks = new WeakMap<Element, LazyBlock>();
const attachedContainers = new Set<HTMLElement>();
const pendingContainers = new Set<HTMLElement>();
const idleDelayMilliseconds = 80;
const minWidth = 240;
const printWidth = 680;
let timeoutId: ReturnType<typeof setTimeout> | undefined;
let isFlushQueued = false;

const getBlock = (container: Element) => blocks.get(container) as LazyBlock;
const measureWidth = (container: Element) => Math.max(container.clientWidth, minWidth);

/** Renders the block in `container` synchronously. */
export function flushLazyBlock(container: HTMLElement): void {
  const block = getBlock(container);
  pendingContainers.delete(container);
  container.classList.remove("render-pending");
  block.width ??= measureWidth(container);
  render(block.render(block.width), container);
  replaceStaleTranslations(container);
}

/** Renders the pending blocks under `root` synchronously, so that its layout is final. */
export function flushPendingBlocks(root: ParentNode): void {
  for (const container of root.querySelectorAll<HTMLElement>(".render-pending")) flushLazyBlock(container);
}

function flushNextBlock() {
  const container = [...pendingContainers].find((pending) => !getBlock(pending).isTransient);
  if (!container) return;
  flushLazyBlock(container);
  timeoutId = setTimeout(flushNextBlock);
}

function flushVisibleBlocks() {
  isFlushQueued = false;
  for (const container of attachedContainers) {
    if (container.isConnected) continue;
    for (const set of [attachedContainers, pendingContainers]) set.delete(container);
    for (const observer of [intersectionObserver, resizeObserver]) observer.unobserve(container);
  }
  // Observers have not reported on new blocks yet. Measuring them all before any render forces only one layout.
  for (const container of pendingContainers) {
    const block = getBlock(container);
    block.width ??= measureWidth(container);
    block.isVisible ??= container.getBoundingClientRect().top <= innerHeight;
  }
  for (const container of pendingContainers) if (getBlock(container).isVisible) flushLazyBlock(container);
  clearTimeout(timeoutId);
  timeoutId = setTimeout(flushNextBlock, idleDelayMilliseconds);
}

const intersectionObserver = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) getBlock(target).isVisible = isIntersecting;
  if (entries.some(({ target, isIntersecting }) => isIntersecting && pendingContainers.has(target as HTMLElement)))
    flushVisibleBlocks();
});

const resizeObserver = new ResizeObserver((entries) => {
  const resized = entries.filter(
    ({ target }) =>
      target.isConnected && !matchMedia("print").matches && getBlock(target).width !== measureWidth(target),
  );
  for (const { target } of resized) {
    getBlock(target).width = measureWidth(target);
    pendingContainers.add(target as HTMLElement);
  }
  // Rendering changes heights, which inside this callback would raise a ResizeObserver loop error in the host page.
  if (resized.length > 0) requestAnimationFrame(flushVisibleBlocks);
});

/** Printing uses `printWidth` for every block, so that the pages do not depend on the screen size. */
function flushAllBlocks(isPrint: boolean) {
  for (const container of attachedContainers) {
    getBlock(container).width = isPrint ? printWidth : measureWidth(container);
    flushLazyBlock(container);
  }
}

/** Each callback renders one element's complete result. The browser prints before any asynchronous work can finish. */
export const beforePrintCallbacks = new Set<() => void>();

addEventListener("beforeprint", () => {
  for (const callback of beforePrintCallbacks) callback();
  flushAllBlocks(true);
});
addEventListener("afterprint", () => flushAllBlocks(false));

/** A container that `renderContents` fills for its width, again whenever the width or one of `dependencies` changes. */
export function renderLazyBlock(
  classes: string,
  dependencies: unknown[],
  isTransient: boolean,
  renderContents: LazyBlock["render"],
): unknown {
  const attachContainer = (container: Element | undefined) => {
    if (!container) return;
    if (!attachedContainers.has(container as HTMLElement))
      for (const observer of [intersectionObserver, resizeObserver]) observer.observe(container);
    attachedContainers.add(container as HTMLElement);
    blocks.set(container, { ...blocks.get(container), render: renderContents, isTransient });
    pendingContainers.add(container as HTMLElement);
    // A pending block keeps its height, but its stale contents are hidden and not clickable.
    container.classList.add("render-pending");
    if (!isFlushQueued) queueMicrotask(flushVisibleBlocks);
    isFlushQueued = true;
  };
  return guard(
    [...dependencies, isTransient],
    (): TemplateResult => html`<div class="lazy ${classes}" ${ref(attachContainer)}></div>`,
  );
}
