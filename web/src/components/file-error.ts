import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { keyed } from "./keyed.ts";

/** `ref` runs before the element is connected, hence the microtask. */
function scrollIntoViewport(element: Element | undefined): void {
  queueMicrotask(() => element?.scrollIntoView({ block: "nearest" }));
}

/** Scrolls `contents` into the viewport once for each `cause`, because a file can be dropped anywhere on the page. */
export const renderFileError = (cause: unknown, contents: unknown): unknown =>
  keyed(cause, html`<div tabindex="-1" ${ref(scrollIntoViewport)}>${contents}</div>`);
