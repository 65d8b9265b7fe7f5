/** Whether the focused control, or a dialog around it, acts on the key. Tab is left to a host page's focus trap. */
function isKeyConsumed(event: KeyboardEvent): boolean {
  const { key, defaultPrevented } = event;
  const target = event.composedPath()[0] as Element;
  if (key === "Tab") return false;
  if (defaultPrevented || target.closest("input, textarea, select, dialog")) return true;
  if (target.matches("button, summary, a")) return key === " " || key === "Enter";
  // Scrollable tables and code blocks.
  return target.matches('[tabindex="0"]') && /^(Arrow|Page|Home|End)/.test(key);
}

/**
 * Outside a shadow tree the event's target is the custom element, so a host page cannot tell that a field has the
 * focus, and would run its shortcuts. Keys that are not consumed still propagate.
 */
export function stopConsumedKeys(element: HTMLElement, signal: AbortSignal): void {
  for (const type of ["keydown", "keypress", "keyup"] as const)
    element.addEventListener(type, (event) => isKeyConsumed(event) && event.stopPropagation(), { signal });
}
