import { html } from "lit";
import { computeAnswerKeyReports, deriveLabSeed, formatAnswerKeyTable, getAnswerKeyTableIds } from "#wasm/exercises";
import { formatTableName, toCsv } from "#wasm/formatting";
import { createPlan } from "#wasm/runtime";
import { resolveTableForRunCount, type TableId } from "#wasm/schema";
import type { RenderContext } from "../components/render-context.ts";
import { renderButton, renderSelect } from "../components/widgets.ts";
import { getLab } from "../labs/index.ts";
import { withSingleRun } from "../state/settings.ts";
import { TeacherDialog } from "./dialog.ts";
import { RosterExport } from "./roster-export.ts";

/** Exports a CSV with each student's results for the current settings and their own seed. */
export function openAnswerKeyDialog(parent: Element, opener: Element, { store, messages }: RenderContext): void {
  const { runtime, state } = store;
  const { lab } = state;
  const plan = createPlan(runtime.core, lab, withSingleRun(store.plan.rawSettings, state.run), store.plan.dataset);
  const dialog = new TeacherDialog(messages);
  const rosterExport = new RosterExport(dialog);
  const defaultTableIds = getAnswerKeyTableIds(lab, plan.runCount);
  const otherTableIds = getLab(lab)
    .sections.flatMap(({ tables = [] }) => tables.map((id) => resolveTableForRunCount(lab, id, plan.runCount)))
    .filter((id) => !defaultTableIds.includes(id) && id !== "records");
  const tableOptions = [defaultTableIds, ...[...new Set(otherTableIds)].map((id) => [id])].map(
    (ids): [string, string] => [ids.join(), ids.map((id) => formatTableName(lab, id, messages)).join(" + ")],
  );
  let tableIds = defaultTableIds;

  const handleTableChange = (value: string) => {
    tableIds = value.split(",") as TableId[];
    rosterExport.resetExport();
  };
  const exportAnswerKey = () =>
    rosterExport.exportFile(`weightlab-${lab}-answers.csv`, async (options) => {
      const students = rosterExport.parseStudents();
      const seeds = students.map(({ id }) => deriveLabSeed(id));
      const reports = await computeAnswerKeyReports(runtime, plan, seeds, tableIds, options);
      return toCsv([formatAnswerKeyTable(students, reports, messages)], messages);
    });
  const renderContents = () =>
    html`<p>${messages.teacher.answerKeyDescription}</p>${rosterExport.renderRosterField()}${renderSelect(messages.embed.table, tableOptions, tableIds.join(), handleTableChange)}
      <div class="actions">${renderButton(messages.teacher.generateAnswerKey, exportAnswerKey, "primary")}</div>${rosterExport.renderStatus()}`;
  dialog.showModal(parent, opener, messages.answerKey, renderContents);
}
