import { html, nothing, type TemplateResult } from "lit";
import { type LabName, labNames } from "#wasm/schema";
import { renderDisclosure } from "../components/disclosure.ts";
import { renderDisplayButtons } from "../components/display-buttons.ts";
import { downloadWithFeedback } from "../components/feedback.ts";
import type { RenderContext } from "../components/render-context.ts";
import { renderButton } from "../components/widgets.ts";
import { createSavedCopy, getCopyFileName } from "../standalone/saved-copy.ts";
import type { DisplayOptions } from "../state/link.ts";
import { isSelection } from "../state/state.ts";
import { renderShareButtons, requireValidFields, shareRegionId } from "../views/share.ts";

function renderShareMenu(context: RenderContext): TemplateResult {
  const { store, viewState, messages } = context;
  const { file, lab, sheet, customSheet } = store.state;
  const createSaveHandler = (includesFile: boolean, includesSheet = sheet === "own") =>
    requireValidFields(context, async () => {
      const { otherLabHashes, pinHashes } = store.snapshot;
      const copy = await createSavedCopy(store.link, {
        otherLabHashes,
        pinHashes,
        file: includesFile ? file : undefined,
        sheet: includesSheet ? customSheet : undefined,
      });
      downloadWithFeedback(viewState, shareRegionId, getCopyFileName(lab), copy, messages);
    });
  return renderDisclosure(viewState, shareRegionId, "menu share", messages.page.share, () => [
    renderShareButtons(context),
    renderButton(messages.page.saveCopy, createSaveHandler(false)),
    file ? renderButton(messages.page.saveWithData, createSaveHandler(true)) : nothing,
    customSheet && sheet !== "own"
      ? renderButton(messages.page.saveWithSheet, createSaveHandler(false, true))
      : nothing,
  ]);
}

export function renderHeader(context: RenderContext, theme: string): TemplateResult {
  const { store, messages } = context;
  const { state } = store;
  const isFullLab = !isSelection(state) && !state.isLinkTruncated;
  const setDisplay = (change: DisplayOptions) => store.dispatch({ type: "setDisplay", change });
  const openLab = (lab: LabName) => {
    if (lab !== state.lab || state.sheet) store.dispatch({ type: "navigate", lab });
  };
  const labTabs = labNames.map(
    (lab) =>
      html`<button type="button" aria-current=${lab === state.lab ? "page" : nothing} @click=${() => openLab(lab)}>${messages.labs[lab]}</button>`,
  );
  return html`<h1>weightlab${isFullLab || state.sheet ? nothing : html` <span>${messages.labs[state.lab]}</span>`}</h1>
    ${isFullLab ? html`<nav aria-label=${messages.page.labs}>${labTabs}</nav>` : nothing}
    <div class="header-actions">
      ${renderDisplayButtons(messages, theme, setDisplay)}
      ${state.isLinkTruncated ? nothing : renderShareMenu(context)}
    </div>`;
}
