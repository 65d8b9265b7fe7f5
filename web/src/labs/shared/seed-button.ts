import { nothing } from "lit";
import { setRandomSeed } from "../../components/controls.ts";
import type { RenderContext } from "../../components/render-context.ts";
import { renderButton } from "../../components/widgets.ts";

/** The control of a lesson's step whose task is to change the seed. */
export const renderNewSeedButton = (context: RenderContext): unknown =>
  context.store.outline.isControlAllowed("seed")
    ? renderButton(context.messages.lesson.newSeed, () => setRandomSeed(context))
    : nothing;
