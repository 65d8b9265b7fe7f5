import { type ChildPart, nothing } from "lit";
import { Directive, directive } from "lit/directive.js";
import { clearPart, setCommittedValue } from "lit/directive-helpers.js";

class KeyedDirective extends Directive {
  #key: unknown = nothing;

  render(_key: unknown, value: unknown): unknown {
    return value;
  }

  override update(part: ChildPart, [key, value]: [unknown, unknown]): unknown {
    if (key !== this.#key) {
      clearPart(part);
      setCommittedValue(part, nothing);
    }
    this.#key = key;
    return value;
  }
}

/**
 * Recreates the DOM of `value` when `key` changes. Lit's own `keyed` drops the old value without disconnecting it, so
 * the parent part retains every discarded subtree that contains a `ref`.
 */
export const keyed = directive(KeyedDirective);
