import { html, nothing, type TemplateResult } from "lit";
import type { MessageCatalog } from "#wasm/locales";
import { type ClipboardContents, copyText, downloadFile, isFramed } from "./transfer.ts";
import { createViewSlot, type ViewState } from "./view-state.ts";

/** The outcome of the last action. It appears in the live region that `renderFeedback` rendered for `regionId`. */
interface Feedback {
  regionId: string;
  message: string;
  /** Shown in a text area, for manual copying. */
  text: string | undefined;
}

const feedbackSlot = createViewSlot<Feedback | undefined>(undefined);

function getFeedback(viewState: ViewState, regionId: string): Feedback | undefined {
  const feedback = viewState.get(feedbackSlot);
  return feedback?.regionId === regionId ? feedback : undefined;
}

/** Replaces the previous feedback, in any region. */
export function showFeedback(viewState: ViewState, regionId: string, message: string, text?: string): void {
  viewState.update(feedbackSlot, { regionId, message, text });
}

/** Does not request a render. */
export function clearFeedback(viewState: ViewState, regionId: string): void {
  if (getFeedback(viewState, regionId)) viewState.set(feedbackSlot, undefined);
}

export function renderFeedback(viewState: ViewState, regionId: string): TemplateResult {
  const { message, text } = getFeedback(viewState, regionId) ?? {};
  const selectAll = (event: Event) => (event.target as HTMLTextAreaElement).select();
  return html`<div class="feedback" role="status">${message}${
    text ? html`<textarea readonly aria-label=${message} .value=${text} @focus=${selectAll}></textarea>` : nothing
  }</div>`;
}

/** The text is also shown if the clipboard is blocked or `showsText` is set. */
export async function copyWithFeedback(
  viewState: ViewState,
  regionId: string,
  contents: ClipboardContents,
  messages: MessageCatalog,
  successMessage = messages.share.copied,
  showsText = false,
): Promise<void> {
  const isCopied = await copyText(contents);
  const message = isCopied ? successMessage : messages.share.clipboardBlocked;
  showFeedback(viewState, regionId, message, isCopied && !showsText ? undefined : contents.text);
}

/** A sandboxed frame blocks downloads silently, so in any frame the message offers an alternative. */
export function downloadWithFeedback(
  viewState: ViewState,
  regionId: string,
  fileName: string,
  contents: BlobPart,
  messages: MessageCatalog,
): void {
  downloadFile(fileName, contents);
  showFeedback(viewState, regionId, isFramed() ? messages.share.downloadHint : messages.share.downloaded(fileName));
}
