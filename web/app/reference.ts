// What a forecast starts from, before the files adjust it.

import type { Observed } from "../analysis/design/observe.ts";
import { wantsJointAlone } from "../analysis/design/options.ts";
import type { Reference } from "../analysis/forecast/adjust-reference.ts";
import { builtInReferenceFor } from "../analysis/reference/built-in.ts";
import type { Settings } from "./request.ts";

/** A reference gives scores, so it needs a rule to tell who exits. A named model stands alone. */
export function chooseReference(observed: Observed, { reference, model = {} }: Settings): Reference | null {
  if (reference === false || wantsJointAlone(model) || !observed.rule) return null;
  return builtInReferenceFor(observed);
}
