import { serializeSetting } from "#wasm/errors";
import { formatTableName } from "#wasm/formatting";
import { identifierFormatter, languages, type MessageCatalog } from "#wasm/locales";
import { createPlan, getRuntime } from "#wasm/runtime";
import { getSettings, getTables, type LabName, labNames, toKebabCase } from "#wasm/schema";

const nameWidth = 22;
const lineWidth = 100;

function formatEntry(name: string, text: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${lineWidth - nameWidth - 3}}(?=\\s|$)`, "g")) ?? [];
  return `  ${name.padEnd(nameWidth)}${lines.join(`\n  ${" ".repeat(nameWidth)}`)}`;
}

const formatSection = (title: string, entries: string[]) => `${title}:\n${entries.join("\n")}`;

const formatOptions = (
  messages: MessageCatalog,
  flags: MessageCatalog["cli"]["flags" | "exerciseFlags" | "assignmentFlags"],
) =>
  formatSection(
    messages.cli.options,
    Object.entries(flags).map(([flag, text]) =>
      formatEntry(`--${flag}`, typeof text === "string" ? text : text(languages)),
    ),
  );

export const formatExercisesHelp = (messages: MessageCatalog): string =>
  `${messages.cli.exercisesUsage}\n\n${formatOptions(messages, messages.cli.exerciseFlags)}\n`;

export const formatAssignmentHelp = (messages: MessageCatalog): string =>
  `${messages.cli.assignment.usage}\n\n${formatOptions(messages, messages.cli.assignmentFlags)}\n`;

async function formatLabSections(lab: LabName, messages: MessageCatalog): Promise<string[]> {
  // A plan resolves the defaults and choices that depend on other settings.
  const settings = createPlan((await getRuntime()).core, lab, {}).declarations.map((setting) => {
    const range = `${messages.formatAllowedValues(serializeSetting(setting), identifierFormatter)}; `;
    const defaultText = messages.cli.defaultValue(String(setting.defaultValue) || '""', setting.dependency !== "none");
    return formatEntry(
      `--${toKebabCase(setting.name)}`,
      `${messages.settings[setting.name][1]} (${range}${defaultText})`,
    );
  });
  const tables = getTables(lab).map(({ id, listing }) =>
    formatEntry(id + (listing === "standard" ? " *" : ""), formatTableName(lab, id, messages)),
  );
  return [formatSection(`${lab}: ${messages.cli.settings}`, settings), formatSection(messages.cli.tables, tables)];
}

/** Describes the settings and tables of `lab`; without one, lists every lab's flags. */
export async function formatHelp(lab: LabName | undefined, messages: MessageCatalog): Promise<string> {
  const listFlags = (name: LabName) => getSettings(name).map((setting) => `--${toKebabCase(setting.name)}`);
  const formatOverview = () => [
    formatSection(
      messages.cli.labs,
      labNames.map((name) => formatEntry(name, listFlags(name).join(" "))),
    ),
    messages.cli.labHelp,
  ];
  const parts = [
    `${messages.cli.description}\n${messages.cli.usage}`,
    ...(lab ? await formatLabSections(lab, messages) : formatOverview()),
    formatOptions(messages, messages.cli.flags),
  ];
  return `${parts.join("\n\n")}\n`;
}
