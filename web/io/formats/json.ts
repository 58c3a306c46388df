import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { textOf } from "./decode.ts";

const LARGEST_BYTES = 2_000_000;

/** A definition or a rule that a user wrote by hand. */
export function jsonIn({ name, bytes }: InputFile): unknown {
  const refuse = (message: string) =>
    new InputError({
      file: name,
      message,
      fix: "Compare it with the examples in the manual's reference page.",
    });
  if (bytes.length > LARGEST_BYTES)
    throw refuse("This is too large for a test's definition or an exit rule.");
  try {
    return JSON.parse(textOf(bytes));
  } catch (error) {
    throw error instanceof SyntaxError ? refuse(`This is not JSON. ${error.message}.`) : error;
  }
}
