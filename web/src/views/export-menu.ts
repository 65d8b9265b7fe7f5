import { html, type TemplateResult } from "lit";
import { renderDisclosure } from "../components/disclosure.ts";
import { copyWithFeedback, downloadWithFeedback, showFeedback } from "../components/feedback.ts";
import type { RenderContext } from "../components/render-context.ts";
import { copyImage } from "../components/transfer.ts";
import { renderButton } from "../components/widgets.ts";

/** A text or image format. `button` is the clicked button, from which a figure finds its rendered SVG. */
export type ExportFormat = { label: string; extension: string } & (
  | { getText(button: Element): string; getHtml?(): string }
  | { getImage(button: Element): Promise<Blob> }
);

/** `menuKey` is unique on the page. `blockId`, the table's or figure's id, is used in the file name. */
export function renderExportMenu(
  { viewState, messages, store }: RenderContext,
  menuKey: string,
  blockId: string,
  title: string,
  formats: ExportFormat[],
): TemplateResult {
  const regionId = `export-${menuKey}`;
  const downloadExport = async (format: ExportFormat, button: Element) => {
    const fileName = `weightlab-${store.state.lab}-${blockId}.${format.extension}`;
    const contents = "getText" in format ? format.getText(button) : await format.getImage(button);
    downloadWithFeedback(viewState, regionId, fileName, contents, messages);
  };
  const copyExport = async (format: ExportFormat, button: Element) => {
    if ("getText" in format) {
      // CSV starts with a byte order mark, which belongs only in a file.
      const text = format.getText(button).replace("\ufeff", "");
      return copyWithFeedback(viewState, regionId, { text, html: format.getHtml?.() }, messages);
    }
    const isCopied = await copyImage(format.getImage(button));
    showFeedback(viewState, regionId, isCopied ? messages.share.copied : messages.share.imageBlocked);
  };
  const renderAction = (label: string, format: ExportFormat, runExport: typeof copyExport) =>
    renderButton(html`${label}<span class="visually-hidden"> ${format.label}</span>`, (button) =>
      store.currentReport ? runExport(format, button) : showFeedback(viewState, regionId, messages.share.notReady),
    );
  const renderFormat = (format: ExportFormat) =>
    html`<div class="export-format"><b>${format.label}</b>${renderAction(messages.share.copy, format, copyExport)}${renderAction(messages.share.download, format, downloadExport)}</div>`;
  const summary = html`${messages.share.export}<span class="visually-hidden">: ${title}</span>`;
  return renderDisclosure(viewState, regionId, "menu export", summary, () => formats.map(renderFormat));
}
