// Reads a Hugging Face config.json. The core knows which keys each architecture uses, and their defaults.
import { checkFileSize } from "../datasets/index.ts";
import { throwProblem } from "../errors/index.ts";
import type { Core } from "../runtime/core-instance.ts";
import { findSetting, type RawSettings } from "../schema/index.ts";
import { formatExcerpt, inspectValue, isPlainObject, sanitizeLine } from "../util/index.ts";

export const maxModelConfigBytes = 1e6;

function parseJsonObject(text: string): Record<string, unknown> {
  try {
    // trim() also removes a byte-order mark.
    const value: unknown = JSON.parse(text.trim());
    return isPlainObject(value) ? value : {};
  } catch (error) {
    return throwProblem({ code: "modelConfigNotJson", reason: sanitizeLine((error as SyntaxError).message) });
  }
}

/** Returns the sizing lab's settings for the model that `text` describes. */
export function parseModelConfig(core: Core, text: string): RawSettings {
  checkFileSize(text.length, maxModelConfigBytes);
  const root = parseJsonObject(text);
  const textConfig = isPlainObject(root.text_config) ? root.text_config : undefined;
  // A multimodal config may state the tying of its text model at either level.
  const config = textConfig ? { tie_word_embeddings: root.tie_word_embeddings, ...textConfig } : root;
  const entries = Object.entries(config)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ({ name, value: value === null || typeof value === "boolean" ? String(value) : value }));
  const { settings, error } = core.convertModelConfig(entries);
  if (error) {
    const [name = ""] = error.names;
    if (error.code === "unknownArchitecture") {
      const allowed = findSetting("sizing", "architecture")?.choices ?? [];
      throwProblem({ code: error.code, given: formatExcerpt(name), allowed });
    }
    const value = entries.find((entry) => entry.name === name)?.value;
    throwProblem(
      value === undefined ? { code: "noModelType" } : { code: "badModelConfigValue", name, given: inspectValue(value) },
    );
  }
  return {
    model: "custom",
    ...Object.fromEntries(settings.map(({ name, value }) => [name, value])),
    ...(textConfig && { multimodal: "on" }),
    ...(typeof root._name_or_path === "string" && { repository: root._name_or_path }),
  };
}
