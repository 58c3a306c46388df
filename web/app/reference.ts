// What a forecast starts from, before the files adjust it.

import type { Observed } from "../analysis/design/observe.ts";
import { wantsJointAlone } from "../analysis/design/options.ts";
import type { Reference } from "../analysis/forecast/adjust-reference.ts";
import { builtInReferenceFor } from "../analysis/reference/built-in.ts";
import { unpackAsReference } from "../analysis/saved/as-reference.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { InputError } from "../base/problem.ts";
import type { Context } from "./request.ts";

/** The saved model that the user gave to start from, if any. */
export function givenReference({ files, settings }: Context): SavedModel | null {
  if (!files.reference) return null;
  if (files.model || wantsJointAlone(settings.model ?? {})) {
    throw new InputError({
      file: files.reference.name,
      message: `A ${files.model ? "saved" : "named"} model is used as it stands, so it cannot start from a reference.`,
      fix: "Leave out one of the two.",
    });
  }
  return readModel(files.reference);
}

/** A reference gives scores, so it needs a rule to tell who exits. A named model stands alone. */
export function chooseReference(context: Context, observed: Observed): Reference | null {
  const { reference, model = {} } = context.settings;
  const given = givenReference(context);
  if (given) return unpackAsReference(context.engine, given, observed);
  return reference === false || wantsJointAlone(model) || !observed.rule
    ? null
    : builtInReferenceFor(observed);
}
