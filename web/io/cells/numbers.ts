import { quote } from "../../base/wording.ts";
import type { CellParser } from "./cells.ts";

const WITH_POINT = /^[+-]?((\d+|[1-9]\d{0,2}([, ]\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?((\d+|[1-9]\d{0,2}([. ]\d{3})+)(,\d+)?|,\d+)(e[+-]?\d+)?$/i;

// Beyond this, squares and sums of squares lose every digit that matters.
const LARGEST = 1e12;

function tidy(text: string): string {
  return text.replace("−", "-").replace(/\s/g, " ");
}

export function looksNumeric(text: string): boolean {
  const tidied = tidy(text);
  return WITH_POINT.test(tidied) || WITH_COMMA.test(tidied);
}

/**
 * A parser for a column that holds `values`. Alone, "1,234" could be either of two numbers, so the column's
 * other values decide which mark is the decimal one. `fix` is the advice for a value that is no number at all.
 */
export function numberParser(values: string[], mayUseDecimalComma: boolean, fix: string): CellParser {
  const tidied = values.map(tidy);
  const pointIsProved = tidied.some((text) => WITH_POINT.test(text) && !WITH_COMMA.test(text));
  const commaIsProved = tidied.some((text) => WITH_COMMA.test(text) && !WITH_POINT.test(text));

  return (cell) => {
    const text = tidy(cell);
    const byPoint = WITH_POINT.test(text) ? Number(text.replace(/[, ]/g, "")) : null;
    const byComma = WITH_COMMA.test(text) ? Number(text.replace(/[. ]/g, "").replace(",", ".")) : null;
    let value = byPoint ?? byComma;
    if (byPoint !== null && byComma !== null && byPoint !== byComma) {
      const isOrdinaryPoint = text.includes(".") && !commaIsProved && !mayUseDecimalComma;
      if (pointIsProved === commaIsProved && !isOrdinaryPoint) {
        return {
          message: `${quote(cell)} could mean ${byPoint} or ${byComma}.`,
          fix: "Save the numbers without thousands separators, and with a point for decimals.",
        };
      }
      value = commaIsProved ? byComma : byPoint;
    }
    if (value === null) return { message: `${quote(cell)} is not a number.`, fix };
    if (Math.abs(value) > LARGEST) return { message: `${quote(cell)} is too large.`, fix };
    // Adding zero turns -0 into 0.
    return value + 0;
  };
}
