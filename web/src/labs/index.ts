import type { LabName } from "#wasm/schema";
import * as registry from "./registry.ts";
import type { LabDefinition } from "./shared/definition.ts";

export const labs: { readonly [L in LabName]: LabDefinition<L> } = registry;

/** Unlike `labs[name]`, returns one type instead of a union, so that its renderers can be called for any `LabName`. */
export const getLab = <L extends LabName>(name: L): LabDefinition<L> => labs[name];
