import { isFilled } from "../../io/class/typed-class.ts";
import { ownInputs } from "./draft.ts";
import { typedClass } from "./typed-class.ts";

/** Nothing is stored, and no download holds the files and the choices, so closing the page always loses them. */
export function warnBeforeLosingWork(): void {
  addEventListener("beforeunload", (event) => {
    if (ownInputs().files.length > 0 || typedClass.value.students.some(isFilled)) event.preventDefault();
  });
}
