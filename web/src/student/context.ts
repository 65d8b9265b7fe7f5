import type { HandoutQuestion, QuestionText } from "#wasm/assignments";
import type { RenderContext } from "../components/render-context.ts";
import type { SignedInState, StudentSession } from "./session.ts";

export interface StudentContext extends Pick<RenderContext, "viewState" | "messages"> {
  session: StudentSession;
}

export type AttemptContext = StudentContext & SignedInState;

/** Returns the question at `index`, with the signed-in student's texts in the page's language. */
export function getQuestion(
  { session: { handout }, variants, messages }: AttemptContext,
  index: number,
): HandoutQuestion & QuestionText {
  const text = handout.texts[variants[index]?.[0] as number]?.[messages.locale];
  return { ...(handout.questions[index] as HandoutQuestion), ...(text as QuestionText) };
}

export function navigateToQuestion({ session, viewState }: StudentContext, questionIndex: number): void {
  viewState.shouldScrollToTop = true;
  session.selectQuestion(questionIndex);
}
