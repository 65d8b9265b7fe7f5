// Predicates for the findings about trainings that diverged or collapsed.

const getSeriesId = ({ quantizer, method, rank }) => `${quantizer ? `${quantizer}:` : ""}${method}${rank || ""}`;

/** One entry for each series and run of the main table. */
function listTrainings({ tables }) {
  const rows = tables.methods ?? tables.tradeoff;
  return rows.flatMap((row) => {
    const peers = rows.filter(({ quantizer }) => quantizer === row.quantizer);
    const canCollapse = row.method === "lora" || (row.method === "full" && !row.quantizer);
    return row.general.map((general, run) => ({
      id: getSeriesId(row),
      run,
      hasDiverged: general === null,
      hasCollapsed:
        canCollapse &&
        general !== null &&
        general < 0.75 * peers[0].general[run] &&
        row.field[run] < Math.max(...peers.map(({ field }) => field[run])) / 2,
    }));
  });
}

/** The last accuracies and the epoch of divergence of the first-run model that `finding` describes. */
function getOutcome({ table, series }, { tables }) {
  if (table === "frames")
    return { ...tables.frames.at(-1), divergedAt: tables.frames.find(({ diverged }) => diverged)?.epoch };
  const { field, general, divergedAt } = tables.curves.find((row) => getSeriesId(row) === series);
  return { field: field.at(-1), general: general.at(-1), divergedAt };
}

/** The value that the setting `name` had in the trainings that `finding` advises on. */
function getAdvisedValue({ table }, { settings, tables }, name) {
  const isSwept = table === "sweep" && settings.sweep === name;
  return isSwept ? tables.findings.find(({ id }) => id === "sweepFailures").value : settings[name];
}

export const failurePredicates = {
  blewUp(finding, report) {
    const { field, divergedAt } = getOutcome(finding, report);
    return field === null && divergedAt === finding.count;
  },
  pretrainingBlewUp: (finding, { tables }) =>
    tables.base[0].field === null &&
    finding.count === (finding.table === "curves" ? tables.curves[0].divergedAt : undefined),
  collapsed(finding, report) {
    const { field, general } = getOutcome(finding, report);
    const { methods } = report.tables;
    return (
      finding.value === field &&
      finding.reference === general &&
      general < 0.75 * methods[0].general[0] &&
      field < Math.max(...methods.map((row) => row.field[0])) / 2
    );
  },
  someDiverged: (finding, report) =>
    finding.outOf === listTrainings(report).length &&
    finding.count === listTrainings(report).filter(({ hasDiverged }) => hasDiverged).length,
  someCollapsed(finding, report) {
    const ids = listTrainings(report).flatMap(({ id, hasCollapsed }) => (hasCollapsed ? [id] : []));
    return finding.count === ids.length && String(finding.others) === String([...new Set(ids)]);
  },
  sweepFailures(finding, { tables, settings }) {
    const getRows = (value) => tables.sweep.filter((row) => row.value === value && row.measure === "general");
    const countDiverged = (value) => getRows(value).reduce((sum, row) => sum + row.diverged, 0);
    return (
      finding.outOf === getRows(finding.value).length * settings.runs &&
      settings.sweepValues.every((value) => countDiverged(value) <= finding.count)
    );
  },
  lowerAlpha: (finding, report) =>
    finding.reference === getAdvisedValue(finding, report, "alpha") && finding.reference > finding.value,
  lowerRate: (finding, report) =>
    finding.value > 0 && finding.value < getAdvisedValue(finding, report, finding.names[0]),
  lowerReplay: (finding, report) => finding.count > 0 && finding.count === getAdvisedValue(finding, report, "replay"),
};
