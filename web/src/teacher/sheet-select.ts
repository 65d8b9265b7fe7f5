import type { TemplateResult } from "lit";
import { builtInSheets, type ExerciseSheet, resolveLocalizedText } from "#wasm/exercises";
import type { RenderContext } from "../components/render-context.ts";
import { renderSelect } from "../components/widgets.ts";

/** A choice among the built-in sheets and the teacher's own. It starts at the sheet that is most likely meant. */
export class SheetSelect {
  sheetId: string;
  readonly #sheets: Record<string, ExerciseSheet>;
  readonly #context: RenderContext;

  constructor(context: RenderContext) {
    const { customSheet, sheet, lab } = context.store.state;
    this.#context = context;
    this.#sheets = { ...builtInSheets, ...(customSheet && { own: customSheet }) };
    this.sheetId = [sheet, "own", lab, "adaptation"].find((id) => id && id in this.#sheets) as string;
  }

  get sheet(): ExerciseSheet {
    return this.#sheets[this.sheetId] as ExerciseSheet;
  }

  renderField(onChange: () => void): TemplateResult {
    const { messages } = this.#context;
    const options = Object.entries(this.#sheets).map(([id, { title }]): [string, string] => [
      id,
      (id === "own" ? `${messages.teacher.customSheet}: ` : "") + resolveLocalizedText(title, messages),
    ]);
    return renderSelect(messages.teacher.sheet, options, this.sheetId, (id) => {
      this.sheetId = id;
      onChange();
    });
  }
}
