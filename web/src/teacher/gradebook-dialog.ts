import { html } from "lit";
import { createKeyedSampler, generateSecret, generateVariants, type Sampler } from "#wasm/exercises";
import { buildMoodleQuestionBank, buildScormPackage, formatAnswerKeyCsv, type StudentVariants } from "#wasm/gradebook";
import type { RenderContext } from "../components/render-context.ts";
import { getPageHtml } from "../standalone/saved-copy.ts";
import { renderExportOption, TeacherDialog } from "./dialog.ts";
import { getPublicUrl, isPublicUrlInvalid, renderPublicUrlField } from "./public-url.ts";
import { RosterExport } from "./roster-export.ts";
import { SheetSelect } from "./sheet-select.ts";

/** Exports a sheet as a Moodle question bank, a SCORM package or the CSV key of its practice variants. */
export function openGradebookDialog(parent: Element, opener: Element, context: RenderContext): void {
  const { store, messages } = context;
  const { runtime } = store;
  const { teacher } = messages;
  const dialog = new TeacherDialog(messages);
  const rosterExport = new RosterExport(dialog);
  const sheetSelect = new SheetSelect(context);

  const exportVariants = (fileSuffix: string, serialize: (students: StudentVariants[]) => string, sampler?: Sampler) =>
    rosterExport.exportFile(`weightlab-${sheetSelect.sheetId}-${fileSuffix}`, async (options) => {
      const students = rosterExport.parseStudents();
      const studentIds = students.map(({ id }) => id);
      const variants = await generateVariants(runtime, sheetSelect.sheet, studentIds, options, sampler);
      return serialize(students.map((student, index) => ({ ...student, variants: variants[index] ?? [] })));
    });
  const exportMoodle = () => {
    if (isPublicUrlInvalid(context)) return rosterExport.showMessage(messages.embed.urlRequired);
    const address = getPublicUrl(context);
    const serializeBank = (students: StudentVariants[]) =>
      buildMoodleQuestionBank(sheetSelect.sheet, students, address ? { address } : { page: getPageHtml() }, messages);
    // Anyone can export the practice variants' key, so a bank's variants come from a secret that is then discarded.
    return exportVariants("moodle.xml", serializeBank, createKeyedSampler(generateSecret()));
  };
  const exportScorm = () =>
    rosterExport.exportFile(`weightlab-${sheetSelect.sheetId}-scorm.zip`, (options) =>
      buildScormPackage(runtime, sheetSelect.sheet, getPageHtml(), messages, options),
    );
  const exportCsv = () => exportVariants("key.csv", (students) => formatAnswerKeyCsv(students, messages));

  const renderContents = () =>
    html`<p>${teacher.gradingDescription}</p>${sheetSelect.renderField(() => rosterExport.resetExport())}${rosterExport.renderRosterField()}${renderPublicUrlField(context, dialog.viewState, teacher.urlHint)}
      ${renderExportOption(teacher.moodle, exportMoodle)}${renderExportOption(teacher.scorm, exportScorm)}${renderExportOption(teacher.csvKey, exportCsv)}${rosterExport.renderStatus()}`;
  dialog.showModal(parent, opener, teacher.grading, renderContents);
}
