import type { Element } from "xast";
import { formatVariant, interpolateText, resolveLocalizedText } from "../exercises/format-variant.ts";
import { getAcceptedRanges, getSolutionVariables, gradeAnswer, type Variant } from "../exercises/grading.ts";
import type { ExerciseSheet, LocalizedText } from "../exercises/sheet-schema.ts";
import type { MessageCatalog } from "../locales/catalog.ts";
import { serializeHash } from "../schema/link-format.ts";
import { encodeBase64 } from "../util/base64.ts";
import { sanitizeLine } from "../util/text.ts";
import type { StudentVariants } from "./answer-key.ts";
import { createElement, serializeXml, serializeXmlDocument, type XmlChild } from "./xml.ts";

const pageFileName = "weightlab.html";

const toCharacterReference = (character: string) => `&#${character.charCodeAt(0)};`;
/** Also escapes braces, which would start a Cloze field. */
const serializeHtml = (...children: XmlChild[]) => serializeXml(children).replace(/[{}]/g, toCharacterReference);
/** Moodle splits a field at its metacharacters, decodes entities once, and renders the result as HTML. */
const escapeClozeText = (text: string) => serializeHtml(text).replace(/[&#~=%\\]/g, toCharacterReference);
/** Removes floating-point noise, such as that of 100 * 0.07. */
const roundNumber = (value: number) => Number(value.toPrecision(12));

function formatClozeField(variant: Variant, messages: MessageCatalog): string {
  const { question } = variant;
  const { answer } = question;
  const solutionVariables = getSolutionVariables(variant);
  const formatFeedback = (hint: LocalizedText | undefined, variables = solutionVariables) =>
    hint ? `#${escapeClozeText(interpolateText(hint, question, variables, messages))}` : "";
  if (answer.kind !== "number") {
    const options = formatVariant(variant, messages).options.map((text, index) => {
      const { isCorrect, hint, variables } = gradeAnswer(variant, index);
      return isCorrect ? `=${escapeClozeText(text)}` : escapeClozeText(text) + formatFeedback(hint, variables);
    });
    return `{1:MULTICHOICE:${options.join("~")}}`;
  }
  const formatRanges = (name: string) =>
    getAcceptedRanges(question, answer, solutionVariables[name]).map(
      ({ value, tolerance }) => `${roundNumber(value)}:${roundNumber(tolerance)}`,
    );
  const correctAnswers = formatRanges(answer.value).map((range) => `=${range}`);
  const mistakes = answer.mistakes?.map(({ value, hint }) => `%0%${formatRanges(value)[0]}${formatFeedback(hint)}`);
  return `{1:NUMERICAL:${[...correctAnswers, ...(mistakes ?? [])].join("~")}}`;
}

/** Links to the lab with the variant's figure, controls and settings. The URL contains neither sheet nor answers. */
function createFigureLink(variant: Variant, pageUrl: string, label: string, { locale }: MessageCatalog): Element {
  const { lab, show, answer, controls = [] } = variant.question;
  const enabledControls = answer.kind === "goal" ? [...controls, answer.setting] : controls;
  const display = { lab, show, controls: enabledControls.length > 0 ? enabledControls : "none", lang: locale };
  const href = `${pageUrl}#${serializeHash(Object.entries({ ...display, ...variant.settings }))}`;
  return createElement("a", [label], { href, target: "_blank" });
}

const createText = (text: string) => createElement("text", [text]);

const createHtmlField = (name: string, html: string, ...files: Element[]) =>
  createElement(name, [createText(html), ...files], { format: "html" });

const createQuestion = (type: string, name: string, ...fields: Element[]) =>
  createElement("question", [createElement("name", [createText(sanitizeLine(name))]), ...fields], { type });

/** Moodle serves an attachment only to its own question, so one description holds the page and every variant's link. */
function createPageAttachment(
  pageHtml: string,
  title: string,
  students: StudentVariants[],
  messages: MessageCatalog,
): Element {
  const { gradebook } = messages;
  const items = students.map(({ variants }) => {
    const links = variants.flatMap((variant, index) => [
      createFigureLink(variant, `@@PLUGINFILE@@/${pageFileName}`, gradebook.question(index + 1), messages),
      " ",
    ]);
    return createElement("li", links);
  });
  const list = createElement("details", [createElement("summary", [gradebook.figureList]), createElement("ol", items)]);
  const base64 = encodeBase64(new TextEncoder().encode(pageHtml));
  const file = createElement("file", [base64], { name: pageFileName, path: "/", encoding: "base64" });
  const questionText = createHtmlField("questiontext", serializeHtml(list), file);
  return createQuestion("description", `${title}: ${gradebook.figureList}`, questionText);
}

function formatSubquestion(variant: Variant, index: number, pageUrl: string | undefined, messages: MessageCatalog) {
  const { title, prompt, task } = formatVariant(variant, messages);
  const link = pageUrl ? createFigureLink(variant, pageUrl, messages.gradebook.openFigure, messages) : "";
  const promptHtml = serializeHtml(
    createElement("h4", [`${index + 1}. ${title}`]),
    createElement("p", [prompt]),
    createElement("p", [task, " ", link]),
  );
  return `${promptHtml}<p>${formatClozeField(variant, messages)}</p>`;
}

/**
 * Builds Moodle XML with one Cloze question per student, which contains their variant of the whole sheet. Figure links
 * point to the page's public `address` or to an attached copy of its HTML, `page`.
 */
export function buildMoodleQuestionBank(
  sheet: ExerciseSheet,
  students: StudentVariants[],
  { address, page }: { address: string; page?: undefined } | { address?: undefined; page: string },
  messages: MessageCatalog,
): string {
  const { gradebook } = messages;
  const title = resolveLocalizedText(sheet.title, messages);
  const clozeQuestions = students.map(({ id, name, variants }, studentIndex) => {
    const figureHint = page ? gradebook.figureListHint(studentIndex + 1) : "";
    const instructions = serializeHtml(createElement("p", [gradebook.numberFormatHint, " ", figureHint]));
    const subquestions = variants.map((variant, index) => formatSubquestion(variant, index, address, messages));
    const explanations = variants.map((variant) =>
      createElement("li", [formatVariant(variant, messages).explanation || "–"]),
    );
    return createQuestion(
      "cloze",
      `${title}: ${id} ${name}`.trim(),
      createHtmlField("questiontext", instructions + subquestions.join("")),
      createHtmlField("generalfeedback", serializeHtml(createElement("ol", explanations))),
    );
  });
  // In a category path, "//" is a literal slash instead of a separator.
  const path = `$course$/top/weightlab ${sanitizeLine(title).replaceAll("/", "//")}`;
  const category = createElement("question", [createElement("category", [createText(path)])], { type: "category" });
  const attachments = page ? [createPageAttachment(page, title, students, messages)] : [];
  const children = [category, ...attachments, ...clozeQuestions].flatMap((question) => ["\n", question]);
  return serializeXmlDocument(createElement("quiz", children));
}
