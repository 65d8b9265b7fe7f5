import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { showModalDialog } from "./dialog.ts";

interface FullscreenDialog {
  /** Identifies one opening of the dialog. */
  key: unknown;
  label: string;
  opener: Element | undefined;
  classes?: string;
  onClose(): void;
  onKeydown?(event: KeyboardEvent): void;
}

export const closeDialog = (descendant: Element): void => descendant.closest("dialog")?.close();

function handleFullscreenChange(event: Event): void {
  if (!document.fullscreenElement) closeDialog(event.currentTarget as Element);
}

/** A modal dialog in large type, which opens when it is rendered. If full screen is unavailable, it fills the window. */
export function renderFullscreenDialog(
  { key, label, opener, classes = "", onClose, onKeydown }: FullscreenDialog,
  contents: unknown,
): TemplateResult {
  // Runs once when the dialog is created, and once when it is removed, which fires no `close` event.
  const attachDialog = (element: Element | undefined) => {
    if (!element) return onClose();
    // `ref` runs before the dialog is connected, hence the microtask.
    queueMicrotask(() => {
      if (!element.isConnected) return;
      showModalDialog(element as HTMLDialogElement, opener);
      const content = element.firstElementChild as HTMLElement;
      content.focus();
      content.requestFullscreen?.().catch(() => {});
    });
  };
  return html`<dialog class="presentation ${classes}" aria-label=${label} ${guard([key], () => ref(attachDialog))} @close=${onClose} @keydown=${onKeydown ?? nothing}>
    <div class="presentation-content" tabindex="-1" @fullscreenchange=${handleFullscreenChange}>${contents}</div>
  </dialog>`;
}
