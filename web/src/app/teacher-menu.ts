import { nothing } from "lit";
import { hasRuns } from "#wasm/schema";
import { renderDisclosure } from "../components/disclosure.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { ViewState } from "../components/view-state.ts";
import { renderButton } from "../components/widgets.ts";
import { modelLab } from "../state/link.ts";
import { isAwaitingFile, isSelection } from "../state/state.ts";
import { openAnswerKeyDialog } from "../teacher/answer-key-dialog.ts";
import { openAssignmentDialog } from "../teacher/assignment-dialog.ts";
import { openEmbedDialog } from "../teacher/embed-dialog.ts";
import { openGradebookDialog } from "../teacher/gradebook-dialog.ts";
import { openSheetDialog } from "../teacher/sheet-dialog.ts";
import { requireValidFields } from "../views/share.ts";

type DialogOpener = (parent: Element, opener: Element, context: RenderContext, labViewState: ViewState) => void;

const regionId = "teacher";

/** `context.viewState` is the page's own. `labViewState` is the element's, in which a teacher picks table cells. */
export function renderTeacherMenu(context: RenderContext, dialogParent: Element, labViewState: ViewState): unknown {
  const { store, viewState, messages } = context;
  const { state } = store;
  if (isSelection(state) || state.isLinkTruncated || isAwaitingFile(state)) return nothing;
  const renderTool = (label: string, openDialog: DialogOpener) =>
    renderButton(
      `${label}…`,
      requireValidFields(context, (button) => openDialog(dialogParent, button, context, labViewState), regionId),
    );
  return renderDisclosure(viewState, regionId, "collapsible teacher-tools", messages.teacher.heading, () => [
    renderTool(messages.assignment.title, openAssignmentDialog),
    renderTool(messages.page.embed, openEmbedDialog),
    renderTool(messages.teacher.grading, openGradebookDialog),
    state.lab === modelLab ? nothing : renderTool(messages.teacher.writeSheet, openSheetDialog),
    hasRuns(state.lab) && !state.sheet ? renderTool(messages.answerKey, openAnswerKeyDialog) : nothing,
  ]);
}
