import { isFramed } from "./transfer.ts";

const margin = 8;

/** An auto-sized frame is as tall as its content and its centre may be off screen, so there `dialog` aligns with `opener`. */
export function showModalDialog(dialog: HTMLDialogElement, opener: Element | undefined): void {
  if (isFramed() && opener) {
    const maxHeight = Math.min(innerHeight - 2 * margin, screen.availHeight * 0.7);
    const top = Math.max(margin, Math.min(opener.getBoundingClientRect().top, innerHeight - maxHeight - margin));
    Object.assign(dialog.style, { marginTop: `${top}px`, maxHeight: `${maxHeight}px` });
  }
  dialog.showModal();
}
