import { formatPercent } from "../formatting/names.ts";
import { getDecimalCount } from "../formatting/table.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import { formatFixed, formatNumber } from "../util/numbers.ts";
import { defaultPercentTolerance, getSolutionVariables, isIntegerAnswer, type Variant } from "./grading.ts";
import type { LocalizedText, Question } from "./sheet-schema.ts";
import { findSourceColumn, type Variables } from "./variables.ts";

/** Falls back on the first translation if `text` has none for `locale`. */
export const resolveLocalizedText = (text: LocalizedText | undefined, { locale }: MessageCatalog): string =>
  typeof text === "object" ? (text[locale] ?? Object.values(text)[0] ?? "") : (text ?? "");

/** Replaces `{name}` with that variable and `{name%}` with its percentage. Any other text in braces is left as is. */
export function interpolateText(
  text: LocalizedText | undefined,
  { lab, values }: Question,
  variables: Variables,
  messages: MessageCatalog,
): string {
  return resolveLocalizedText(text, messages).replace(
    /\{([\w-]+)(%?)\}/g,
    (placeholder, name: string, percentSign: string) => {
      if (!Object.hasOwn(variables, name)) return placeholder;
      const value = variables[name] as number | string;
      if (typeof value === "string") return value;
      if (percentSign) return formatPercent(value, messages);
      const source = Object.hasOwn(values, name) ? values[name] : undefined;
      const decimalCount = getDecimalCount((source && findSourceColumn(lab, source)?.kind) ?? "settingValue");
      return decimalCount > 0 ? formatFixed(value, decimalCount, messages) : formatNumber(value, messages);
    },
  );
}

export interface FormattedVariant {
  id: string;
  title: string;
  prompt: string;
  task: string;
  explanation: string;
  /** A choice's options or a goal's candidates; empty for a numeric question. */
  options: string[];
  /** The correct answer as a student would enter it: a rounded number, a goal's candidate, or an option's text. */
  answer: number | string;
}

export function formatVariant(variant: Variant, messages: MessageCatalog): FormattedVariant {
  const { question } = variant;
  const { answer } = question;
  const formatText = (text: LocalizedText | undefined) =>
    interpolateText(text, question, getSolutionVariables(variant), messages);
  const texts = {
    id: question.id,
    title: formatText(question.title),
    prompt: formatText(question.prompt),
    task: formatText(question.task),
    explanation: formatText(question.explanation),
  };
  if (answer.kind === "goal") {
    const options = answer.among.map((candidate) => formatNumber(candidate, messages));
    return { ...texts, options, answer: answer.among[variant.answer] as number };
  }
  if (answer.kind === "choice") {
    const options = answer.options.map(({ text }) => formatText(text));
    return { ...texts, options, answer: options[variant.answer] as string };
  }
  const percentDecimalCount = (answer.tolerance ?? defaultPercentTolerance) < 0.5 ? 2 : 0;
  const decimalCount = answer.percent ? percentDecimalCount : isIntegerAnswer(question, answer) ? 0 : 4;
  const rounded = formatFixed(variant.answer * (answer.percent ? 100 : 1), decimalCount, { decimalMark: "." });
  return { ...texts, options: [], answer: Number(rounded) };
}

/** Uses the locale's decimal mark, without digit grouping. */
export const formatAnswer = (answer: number | string, { decimalMark }: MessageCatalog): string =>
  typeof answer === "number" ? String(answer).replace(".", decimalMark) : answer;
