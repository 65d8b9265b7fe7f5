// The text that a student hands in. It must stay backward compatible; see docs/assignments.md.

const submissionVersion = "1";
const marker = "weightlab-submission";
const questionPrefix = "q.";

export interface Submission {
  assignmentId: string;
  /** As the student typed it. */
  studentId: string;
  /** By question id. An unanswered question has no entry. */
  responses: Map<string, string>;
}

/** A submission that cannot be read. `studentId` is empty if that field was lost too. */
export interface UnreadableSubmission {
  defect: "truncated" | "malformed" | "unsupportedVersion";
  studentId: string;
}

export function serializeSubmission({ assignmentId, studentId, responses }: Submission): string {
  const pairs = [
    ["v", submissionVersion],
    ["assignment", assignmentId],
    ["student", studentId],
    ...[...responses].map(([questionId, response]) => [questionPrefix + questionId, response]),
  ];
  return `[${marker} ${pairs.map(([key, value = ""]) => `${key}=${encodeURIComponent(value)}`).join(" ")}]`;
}

/** The named character references that can stand for a submission's characters or its enclosing markup. */
const namedCharacters = new Map(
  Object.entries({ lt: "<", quot: '"', lbrack: "[", lsqb: "[", rbrack: "]", rsqb: "]", equals: "=", percnt: "%" }),
).set("gt", ">");

/** Also decodes text that was escaped repeatedly. Other named references, such as `&nbsp;`, become spaces. */
const decodeCharacterReferences = (text: string) =>
  text.replace(/&(?:amp;){0,3}(?:#(\d{1,5}|x[\da-f]{1,4})|([a-z]+));/gi, (_, code: string, name: string) =>
    code ? String.fromCharCode(Number(`0${code}`)) : (namedCharacters.get(name) ?? " "),
  );

/** A saved mail message escapes "=" as "=3D", and ends a wrapped line with "=". */
function decodeQuotedPrintable(text: string): string {
  const unwrapped = text.replace(/=\r?\n/g, "");
  if (!unwrapped.includes("assignment=3D")) return text;
  // Only the byte sequences of ASCII characters and of a no-break space can occur in a submission.
  return unwrapped
    .replaceAll("=C2=A0", " ")
    .replace(/=([0-7][\dA-F])/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/**
 * Removes what mail, editors and exports insert: tags, backslash escapes, quoting marks and all white space. Values are
 * percent-encoded, so they contain none of these, and a line may have been wrapped at any character.
 */
const removeFormatting = (text: string) =>
  decodeCharacterReferences(decodeQuotedPrintable(text))
    .replace(/<\/?[a-z][^<>[\]]*>/gi, "")
    .replace(/\\[nrt]?|[\s>|\p{Cc}\p{Default_Ignorable_Code_Point}\ufffd]/gu, "");

/** A question id has no period, so the boundary between a value and the next key is unambiguous. */
const keyPattern = /(v|assignment|student|q\.[A-Za-z][\w-]{0,39})=/;

/** Returns undefined if `text` is not percent-encoded. A spreadsheet that split the pairs leaves delimiters after it. */
function decodeValue(text: string): string | undefined {
  try {
    return text.includes("=") ? undefined : decodeURIComponent(text.replace(/(?<![,;"])[,;"]+$/, ""));
  } catch {
    return undefined;
  }
}

function parseBody(body: string, isComplete: boolean): Submission | UnreadableSubmission {
  const [prefix = "", ...tokens] = body.split(keyPattern);
  const fields = new Map<string, string | undefined>();
  for (let index = 0; index < tokens.length; index += 2) {
    const key = tokens[index] as string;
    fields.set(key, fields.has(key) ? undefined : decodeValue(tokens[index + 1] as string));
  }
  const [version, assignmentId, studentId = ""] = ["v", "assignment", "student"].map((key) => fields.get(key));
  // In a truncated submission, the last value may be incomplete or continue into unrelated text.
  if (!isComplete) return { defect: "truncated", studentId: tokens.at(-2) === "student" ? "" : studentId };
  if (version && version !== submissionVersion) return { defect: "unsupportedVersion", studentId };
  if (decodeValue(prefix) !== "" || !version || !assignmentId || !studentId || [...fields.values()].includes(undefined))
    return { defect: "malformed", studentId };
  const responses = [...fields].flatMap(([key, value]): [string, string][] =>
    key.startsWith(questionPrefix) && value ? [[key.slice(questionPrefix.length), value]] : [],
  );
  return { assignmentId, studentId, responses: new Map(responses) };
}

const bodyPattern = `(?:(?!${marker})[^[\\]]){0,20000}`;
/** Matches up to the next bracket or marker: from a marker, or else from a key that has lost its marker. */
const submissionPattern = new RegExp(
  `(${marker}|(?=(?:assignment|student|q\\.[\\w-]{1,40})=))(${bodyPattern})(\\]?)`,
  "g",
);

/** Returns every submission in `text`, in order, wherever it occurs. */
export const findSubmissions = (text: string): (Submission | UnreadableSubmission)[] =>
  [...removeFormatting(text).matchAll(submissionPattern)].flatMap(([, opening, body = "", closing]) =>
    opening || closing ? [parseBody(body, Boolean(opening && closing))] : [],
  );
