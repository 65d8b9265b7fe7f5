import { escapeMarkdown, getRows, toMarkdown } from "#wasm/formatting";
import type { Report } from "#wasm/runtime";
import { getMainTableId, isHttpUrl, resolveTableForRunCount } from "#wasm/schema";
import { copyWithFeedback, showFeedback } from "../components/feedback.ts";
import { formatProvenance } from "../components/provenance.ts";
import type { RenderContext } from "../components/render-context.ts";
import { ResultView } from "../components/result-view.ts";
import type { ClipboardContents } from "../components/transfer.ts";
import { renderButton } from "../components/widgets.ts";
import { buildLinkUrl } from "../state/link.ts";
import { getRunCount } from "../state/outline.ts";
import { getInvalidFieldNames } from "../state/state.ts";
import { formatExportTable } from "./table-delta.ts";
import { getFigureTableIds, toHtml } from "./table-format.ts";

/** The feedback region of the share actions. */
export const shareRegionId = "share";

/** Formats the provenance, the link and the displayed tables. */
function formatResultForClipboard(context: RenderContext, report: Report): ClipboardContents {
  const { store, address } = context;
  const view = new ResultView(context, report);
  const { outline, state } = store;
  const runCount = getRunCount(report.settings);
  const sections = outline.getContents(runCount, state.part, store.plan.dataset !== undefined);
  const mainIds =
    outline.parts.length > 0 ? [resolveTableForRunCount(state.lab, getMainTableId(state.lab), runCount)] : [];
  const displayedIds = [...sections.flatMap(({ tables = [] }) => tables), ...mainIds].filter(
    (id) => getRows(report, id)?.length,
  );
  const figureTableIds = getFigureTableIds(
    sections.flatMap(({ figures = [] }) => figures),
    report,
    outline,
  );
  const tables = [...new Set([...displayedIds, ...figureTableIds])].map((id) => formatExportTable(view, id));
  const urls = address && isHttpUrl(address) ? [buildLinkUrl(address, store.link)] : [];
  const provenance = formatProvenance(context);
  return {
    text: [escapeMarkdown(provenance), ...urls, toMarkdown(tables)].join("\n\n"),
    html: toHtml([provenance, ...urls], tables),
  };
}

/** Wraps a click handler. While a field is invalid, the link differs from the displayed settings, so it is not called. */
export const requireValidFields =
  (
    { store, viewState, messages }: RenderContext,
    handleClick: (button: Element) => unknown,
    regionId = shareRegionId,
  ) =>
  (button: Element): unknown =>
    getInvalidFieldNames(store.state).length > 0
      ? showFeedback(viewState, regionId, messages.share.notReady)
      : handleClick(button);

/** Renders "Copy link" and "Copy my result". The caller renders the feedback region `shareRegionId`. */
export function renderShareButtons(context: RenderContext): unknown[] {
  const { store, viewState, messages, address } = context;
  const successMessage = address && isHttpUrl(address) ? messages.share.copied : messages.share.localLink;
  const copyLink = requireValidFields(context, () =>
    copyWithFeedback(
      viewState,
      shareRegionId,
      { text: buildLinkUrl(address ?? "", store.link) },
      messages,
      successMessage,
    ),
  );
  const copyResult = () =>
    store.currentReport
      ? copyWithFeedback(viewState, shareRegionId, formatResultForClipboard(context, store.currentReport), messages)
      : showFeedback(viewState, shareRegionId, messages.share.notReady);
  return [
    address && renderButton(messages.share.copyLink, copyLink),
    store.state.sheet ? undefined : renderButton(messages.share.copyResult, copyResult),
  ];
}
