import { html, render, type TemplateResult } from "lit";
import { toProblem } from "#wasm/errors";
import { formatProblem, type MessageCatalog } from "#wasm/locales";
import { showModalDialog } from "../components/dialog.ts";
import { createLabelFormatter } from "../components/render-context.ts";
import { replaceStaleTranslations } from "../components/translation.ts";
import { ViewState } from "../components/view-state.ts";
import { renderButton } from "../components/widgets.ts";

/** A modal dialog with its own render root and view state. It is removed from the DOM on close, so it opens once. */
export class TeacherDialog {
  readonly element = document.createElement("dialog");
  readonly viewState = new ViewState(() => {
    render(this.#renderDialog?.(), this.element);
    replaceStaleTranslations(this.element);
  });
  readonly messages: MessageCatalog;
  #renderDialog: (() => unknown) | undefined;

  constructor(messages: MessageCatalog) {
    this.messages = messages;
    this.element.addEventListener("close", () => this.element.remove());
  }

  /** `renderContents` is called again on every `viewState.requestRender()`. */
  showModal(parent: Element, opener: Element, title: string, renderContents: () => unknown): void {
    this.#renderDialog = () =>
      html`<div class="title-bar"><h2>${title}</h2>${renderButton(this.messages.page.close, () => this.element.close())}</div>${renderContents()}`;
    this.element.setAttribute("aria-label", title);
    parent.append(this.element);
    this.viewState.requestRender();
    showModalDialog(this.element, opener);
  }
}

export const renderExportOption = ([label, description]: string[], onClick: () => unknown): TemplateResult =>
  html`<div class="export-option">${renderButton(label, onClick, "primary")}<small>${description}</small></div>`;

export const formatError = (error: unknown, messages: MessageCatalog): string =>
  formatProblem(toProblem(error), messages, createLabelFormatter(messages));
