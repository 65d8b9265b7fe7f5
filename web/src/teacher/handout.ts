import { downloadWithFeedback } from "../components/feedback.ts";
import type { RenderContext } from "../components/render-context.ts";
import type { ViewState } from "../components/view-state.ts";
import { createSavedCopy, getCopyFileName } from "../standalone/saved-copy.ts";
import type { Link } from "../state/link.ts";
import { getActiveFile } from "../state/state.ts";

/** Downloads a saved copy that opens `link`. It embeds the custom dataset or sheet only if `link` refers to it. */
export async function saveHandout(
  viewState: ViewState,
  feedbackId: string,
  { store, messages }: RenderContext,
  link: Link,
): Promise<void> {
  const { state } = store;
  const attachments = {
    file: link.file && getActiveFile(state),
    sheet: link.sheet === "own" ? state.customSheet : undefined,
  };
  downloadWithFeedback(
    viewState,
    feedbackId,
    getCopyFileName(link.sheet ? "exercises" : link.lab),
    await createSavedCopy(link, attachments),
    messages,
  );
}
