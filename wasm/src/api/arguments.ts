// Runtime validation of the public functions' arguments, for callers without type checking.
import { throwProblem } from "../errors/index.ts";
import { inspectValue, isPlainObject } from "../util/index.ts";

export function checkArgument(name: string, isValid: boolean, expectedType: string): void {
  if (!isValid) throwProblem({ code: "badArgument", name, expected: expectedType });
}

export type FieldSchema = [isValid: (value: unknown) => boolean, expectedType: string];
export type ObjectSchema = Record<string, FieldSchema>;

export const stringField: FieldSchema = [(value) => typeof value === "string", "string"];
/** For a value that is validated where it is used. */
export const uncheckedField: FieldSchema = [() => true, ""];

/** Rejects keys that are not in `schema`. Every field is optional. */
export function checkObject(name: string, object: unknown, schema: ObjectSchema): void {
  checkArgument(name, isPlainObject(object), "object");
  for (const [key, value] of Object.entries(object as object)) {
    const [isValid, expectedType] =
      (Object.hasOwn(schema, key) && schema[key]) ||
      throwProblem({ code: "unknownOption", given: inspectValue(key), allowed: Object.keys(schema) });
    checkArgument(key, value === undefined || isValid(value), expectedType);
  }
}
