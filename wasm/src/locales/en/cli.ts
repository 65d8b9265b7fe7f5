/** Lists language codes, the first of which is the default. */
const formatLanguages = ([defaultCode, ...otherCodes]: readonly string[]) =>
  [`${defaultCode} (default)`, ...otherCodes].join(" or ");

const rosterFlags = {
  "id-column": "The class list's id column, by heading or by number from 1; needed only where it is not clear",
  "name-columns": "Its name columns, comma-separated, if those found are not the right ones",
};

/** The command's help and usage errors. The keys of `flags` and each `…Flags` are the flags that it accepts. */
export const cli = {
  description: "Computes the tables of the weightlab labs.",
  usage:
    "Usage: weightlab LAB [--setting VALUE]... [options]\n       weightlab weights [FILE... | DIRECTORY] [options]\n       weightlab exercises SHEET [options]\n       weightlab assignment create|add|key|grade|feedback ...",
  labs: "Labs",
  labHelp: "weightlab LAB --help lists a lab's settings and tables; --version prints the version.",
  settings: "Settings (lists are comma-separated)",
  options: "Options",
  tables: "Tables (* marks those printed by default)",
  defaultValue: (value: string, isDerived: boolean) =>
    `default ${value}${isDerived ? ", which may follow other settings or the data" : ""}`,
  seeHelp: (command: string) => `See ${command}`,
  missingValue: (flag: string) => `${flag} needs a value.`,
  unexpectedArgument: (argument: string) =>
    `Unexpected argument "${argument}". A file goes after --data, and lists have no spaces: 1,2,3.`,
  unknownFlag: (flag: string, knownFlags: string) =>
    `There is no setting or option ${flag} here. There are ${knownFlags}.`,
  noRows: (table: string) => `The table ${table} has no rows under these settings.`,
  skippedRows: (rowCount: string, reason: string, lines: string) =>
    `Rows set aside: ${rowCount}. ${reason}. Lines: ${lines}`,
  requiresFlag: (flag: string, other: string) => `${flag} applies only with ${other}.`,
  rosterSummary: (count: number, skipped: string) => `Students: ${count}.${skipped && ` Skipped lines: ${skipped}`}`,
  firstStudent: (student: string, idColumn: number) => `First student: ${student} (ids from column ${idColumn})`,
  rosterRequired: "This format needs a class list: give --seeds-file FILE, or --seeds with ids.",
  zipToTerminal: "A SCORM package is a zip file. Send it to one, as in: > sheet.zip",
  exercisesUsage:
    "Usage: weightlab exercises SHEET [options]\nSHEET is adaptation, quantization or a sheet's file. Output goes to standard output.",
  exerciseFlags: {
    format: "csv (a key; the default), json, moodle (a question bank) or scorm (a zip, which needs no class list)",
    "seeds-file": "The class list: student numbers or ids, with or without names; - reads standard input",
    ...rosterFlags,
    seeds: "Student numbers or ids, comma-separated",
    address: "For moodle: where weightlab.html is. Without it, the bank carries one copy",
    encoding: "The class list's encoding, such as windows-1254; UTF-8 by default",
    lang: formatLanguages,
    workers: "Threads to use; by default long jobs use every core",
  },
  conflictingFlags: (flag: string, other: string) => `${flag} cannot be combined with ${other}.`,
  assignment: {
    usage: `Usage: weightlab assignment create SHEET --roster FILE --output-directory DIRECTORY
       weightlab assignment add ASSIGNMENT --roster FILE --output-directory DIRECTORY
       weightlab assignment key ASSIGNMENT
       weightlab assignment grade ASSIGNMENT FILE...
       weightlab assignment feedback ASSIGNMENT FILE... --output-directory DIRECTORY
SHEET is adaptation, quantization or a sheet's file. ASSIGNMENT is the assignment.json from create.
A FILE holds hand-ins: text, HTML, CSV, a zip or a directory; - reads standard input.`,
    flagRequired: (flag: string) => `This command needs ${flag}.`,
    filesRequired: "Give the files that hold the hand-ins, after the assignment's file.",
    invalidChoice: (choice: string) =>
      `--choose "${choice}" names no hand-in. Grade without --choose to list each STUDENT=NUMBER.`,
    created: (studentCount: number, assignmentPath: string, pagePath: string) =>
      `Students in the assignment: ${studentCount}.\nKeep, and do not share: ${assignmentPath}\nGive to every student: ${pagePath}`,
    feedbackWritten: (count: number) => `Feedback files written: ${count}.`,
  },
  assignmentFlags: {
    roster: "For create and add: the class list; - reads standard input",
    ...rosterFlags,
    "output-directory": "Where create, add and feedback write. No file there is overwritten",
    format: "For key: csv (default) or json. For grade: text (default), csv or json",
    choose: "Which of a student's differing hand-ins counts, as STUDENT=NUMBER, comma-separated",
    encoding: "The class list's encoding, such as windows-1254; UTF-8 by default",
    lang: formatLanguages,
    workers: "Threads to use; by default long jobs use every core",
  },
  conflictsWithSeeds: (flag: string) => `${flag} cannot be combined with a list of seeds.`,
  adapterWritten: (rank: number, paths: string[]) => `The adapter at rank ${rank} is in ${paths.join(" and ")}.`,
  timeRemaining: (seconds: number) => `about ${seconds} s left`,
  flags: {
    format: "text (default), markdown, csv or json",
    lang: formatLanguages,
    tables: "Which tables to print",
    workers: "Threads to use; by default long jobs use every core",
    data: "A CSV, TSV, JSON or JSON Lines file of your own labelled text; - reads standard input",
    encoding: "The data file's encoding, such as windows-1254; UTF-8 by default",
    columns: "Its columns, by name or by number from 1: text=message,label=2. domain= leaves a column out",
    "model-config": "For sizing: a Hugging Face config.json, which gives the model's shape; - reads standard input",
    script: "For sizing: full, lora or qlora. Prints the Python training script in place of the tables",
    "no-header": "Its first row is data",
    base: "The domain column's word for the rows to pretrain on",
    target: "Its word for the rows to fine-tune on",
    "truncate-rank": "For weights: writes a copy of the adapter at this rank, for PEFT to load",
    "output-directory": "Where --truncate-rank writes. No file there is overwritten",
    seeds: "Prints an answer key with one row for each of these student numbers or ids, as CSV by default",
    "seeds-file": "The same, for a class list in a file; - reads standard input",
    ...rosterFlags,
  },
};
