import { html, nothing, type TemplateResult } from "lit";
import { clearFeedback, renderFeedback } from "./feedback.ts";
import { createViewSlot, type ViewState } from "./view-state.ts";

const isOpenByIdSlot = createViewSlot<Readonly<Record<string, boolean>>>({});

/**
 * A `<details>` whose contents are rendered only while it is open. It includes the feedback region `id`.
 * With "menu" in `classes`, Escape closes it.
 */
export function renderDisclosure(
  viewState: ViewState,
  id: string,
  classes: string,
  summary: unknown,
  renderContents: () => unknown,
  forcesOpen = false,
): TemplateResult {
  const isOpen = () => viewState.get(isOpenByIdSlot)[id] === true;
  const storeOpen = (value: boolean) =>
    viewState.set(isOpenByIdSlot, { ...viewState.get(isOpenByIdSlot), [id]: value });
  const setOpen = (value: boolean) => {
    if (value === isOpen()) return;
    storeOpen(value);
    clearFeedback(viewState, id);
    viewState.requestRender();
  };
  const handleKeydown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !classes.includes("menu") || !isOpen()) return;
    event.preventDefault();
    (event.currentTarget as HTMLElement).querySelector("summary")?.focus();
    setOpen(false);
  };
  if (forcesOpen) storeOpen(true);
  return html`<details class=${classes} .open=${isOpen()} @keydown=${handleKeydown}
      @toggle=${(event: Event) => setOpen((event.target as HTMLDetailsElement).open)}>
      <summary>${summary}</summary>${isOpen() ? html`<div class="disclosure-content" tabindex="-1">${renderContents()}${renderFeedback(viewState, id)}</div>` : nothing}
    </details>`;
}

/** Click handler for a render root: closes every open menu that does not contain the click. */
export function closeOtherMenus(event: Event): void {
  for (const menu of (event.currentTarget as Element).querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
    menu.open = event.composedPath().includes(menu);
  }
}
