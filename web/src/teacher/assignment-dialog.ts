import { html, type TemplateResult } from "lit";
import {
  addStudents,
  assignmentFileName,
  buildStudentPage,
  createAssignment,
  parseAssignment,
  serializeAssignment,
  studentPageFileName,
} from "#wasm/assignments";
import { checkFileSize, decodeText } from "#wasm/datasets";
import { resolveLocalizedText } from "#wasm/exercises";
import { formatAnswerKeyCsv } from "#wasm/gradebook";
import { formatNumber } from "#wasm/util";
import { renderDisclosure } from "../components/disclosure.ts";
import type { RenderContext } from "../components/render-context.ts";
import { renderButton, renderFilePicker } from "../components/widgets.ts";
import { getStudentTemplate } from "../standalone/saved-copy.ts";
import { formatError, renderExportOption, TeacherDialog } from "./dialog.ts";
import { gradeFiles, renderGradingPanel } from "./grading-panel.ts";
import { GradingSession } from "./grading-session.ts";
import { RosterExport } from "./roster-export.ts";
import { SheetSelect } from "./sheet-select.ts";

/** Outlives the dialog, so that closing it loses nothing. It holds the answers, so it is never put in storage. */
let session: GradingSession | undefined;

/** Creates or opens an assignment, exports its files, and grades its submissions. */
export function openAssignmentDialog(parent: Element, opener: Element, context: RenderContext): void {
  const { store, messages } = context;
  const labels = messages.assignment;
  const dialog = new TeacherDialog(messages);
  const rosterExport = new RosterExport(dialog);
  const sheetSelect = new SheetSelect(context);

  const setSession = (nextSession: GradingSession | undefined) => {
    session = nextSession;
    rosterExport.resetExport();
  };
  const openFile = async (file: File) => {
    try {
      checkFileSize(file.size);
      setSession(new GradingSession(parseAssignment(decodeText(new Uint8Array(await file.arrayBuffer())))));
    } catch (error) {
      rosterExport.showMessage(formatError(error, messages));
    }
  };
  // Both of these download assignment.json at once, because a student page without it could never be graded.
  const handleCreate = () =>
    rosterExport.exportFile(assignmentFileName, async (options) => {
      const assignment = await createAssignment(
        store.runtime,
        sheetSelect.sheet,
        rosterExport.parseStudents(),
        options,
      );
      const json = serializeAssignment(assignment);
      session = new GradingSession(assignment);
      return json;
    });
  const handleAdd = (openSession: GradingSession) =>
    rosterExport.exportFile(assignmentFileName, async (options) => {
      const assignment = await addStudents(
        store.runtime,
        openSession.assignment,
        rosterExport.parseStudents(),
        options,
      );
      const json = serializeAssignment(assignment);
      openSession.assignment = assignment;
      return json;
    });

  const renderStart = () =>
    html`<p>${labels.description}</p>${sheetSelect.renderField(() => rosterExport.resetExport())}${rosterExport.renderRosterField()}
      <div class="actions">${renderButton(labels.create, handleCreate, "primary")}${renderFilePicker(labels.open, openFile)}</div>${rosterExport.renderStatus()}`;

  function renderAssignment(openSession: GradingSession): TemplateResult {
    const { assignment } = openSession;
    const { id, sheet, students } = assignment;
    const renderDownload = (texts: string[], fileName: string, serialize: () => string) =>
      renderExportOption(texts, () => rosterExport.exportFile(fileName, async () => serialize()));
    const renderLateStudents = () =>
      html`<small>${labels.lateStudentsHint}</small>${rosterExport.renderRosterField()}
        <div class="actions">${renderButton(labels.addStudents, () => handleAdd(openSession))}</div>`;
    return html`<div class="actions"><b>${labels.summary(resolveLocalizedText(sheet.title, messages), formatNumber(students.length, messages), id)}</b>
        ${renderButton(labels.close, () => setSession(undefined), "link")}</div>
      ${renderDownload(labels.studentFile, studentPageFileName, () => buildStudentPage(getStudentTemplate(), assignment))}
      ${renderDownload(labels.teacherFile, assignmentFileName, () => serializeAssignment(assignment))}
      ${renderDownload(labels.keyFile, `weightlab-${id}-key.csv`, () => formatAnswerKeyCsv(students, messages))}
      ${renderDisclosure(dialog.viewState, "lateStudents", "collapsible", labels.lateStudents, renderLateStudents)}
      ${rosterExport.renderStatus()}${renderGradingPanel(dialog, openSession)}`;
  }

  // The page's own listeners prevent the browser from opening a dropped file.
  dialog.element.addEventListener("drop", ({ dataTransfer }) => {
    const files = Array.from(dataTransfer?.files ?? []);
    if (files[0]) void (session ? gradeFiles(dialog, session, files) : openFile(files[0]));
  });
  dialog.element.classList.add("assignment");
  dialog.showModal(parent, opener, labels.title, () => {
    dialog.element.classList.toggle("wide", session?.hasSubmissions ?? false);
    return session ? renderAssignment(session) : renderStart();
  });
}
