// A saved model from elsewhere, to start from. The user's own rule and cuts apply.

import { InputError } from "../../base/problem.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { kindOf } from "../../standards/kinds.ts";
import { BUILT_IN_TESTS } from "../../standards/known-tests.ts";
import { hasExitRule, type Standard } from "../../standards/standard.ts";
import type { Observed } from "../design/observe.ts";
import type { ModelReference } from "../forecast/model-reference.ts";
import type { Member } from "../forecast/pool-member.ts";
import { completeTest } from "../rules/complete-test.ts";
import { furtherPartsOf, hasFurtherScore } from "../rules/further-conditions.ts";
import type { Resolved } from "../rules/resolve.ts";
import { aboutModel } from "./about.ts";
import type { SavedFit, SavedModel } from "./format.ts";
import { memberOfFit, unpackMembers } from "./load-model.ts";
import { checkModelApplies } from "./read-for-model.ts";
import { withSavedRule } from "./saved-standard.ts";

/** Its test, links and cuts of levels, with nothing of the rule that its publisher chose. */
export function withoutChosenRule(saved: SavedModel): SavedModel {
  const { patches, whatIf: _, ...test } = saved.standard;
  const standard: Standard = {
    ...test,
    rules: BUILT_IN_TESTS.find(({ id }) => id === test.id)?.rules,
    rule: kindOf(test).ownRule(test),
    patches: patches?.filter(({ level }) => level !== undefined),
  };
  const scores = hasFurtherScore(saved.standard) ? saved.scores.slice(0, -1) : saved.scores;
  return { ...saved, standard, scores };
}

/** `resolve` applies the user's own choices. The model's cuts fill what those leave open, and its rule serves if they give none. */
export function besideReference(
  engine: Engine,
  saved: SavedModel,
  read: Cohort,
  resolve: (cohort: Cohort) => Resolved,
): Resolved {
  const open = withoutChosenRule(saved);
  checkModelApplies(open, read);
  const hasEstimates = saved.standard.cuts?.some(({ estimated }) => estimated);
  const completed = withSavedRule(hasEstimates ? read : completeTest(engine, read), open.standard);
  const resolved = resolve(completed);
  if (hasExitRule(resolved.cohort.standard) || !hasExitRule(saved.standard)) return resolved;
  return {
    cohort: withSavedRule(completed, { ...saved.standard, whatIf: undefined }),
    notes: ["You gave no exit rule or cut scores, so those of the reference are used."],
  };
}

/** A school of the same name there is not the same school. */
function withoutSchools({ reference: _, settings: __, ...fit }: SavedModel): SavedFit {
  const { combined } = fit;
  return { ...fit, schools: [], combined: combined && { ...combined, schools: combined.schools.slice(-1) } };
}

export function unpackAsReference(engine: Engine, saved: SavedModel, observed: Observed): ModelReference {
  const { reference, publisher } = saved;
  const members: Member[] = [
    ...(reference ? unpackMembers(engine, reference, observed, { knowsSchools: false }) : []),
    { ...memberOfFit(engine, withoutSchools(saved), observed), weight: reference?.ownWeight ?? 1 },
  ];
  // A fit holds the scores that its own rule asked for. A table serves any rule.
  const asked = furtherPartsOf(observed.cohort.standard).join();
  const usable = members.filter(
    ({ savedAs }) => !savedAs || furtherPartsOf((savedAs as SavedFit).standard).join() === asked,
  );
  if (!observed.rule || usable.length === 0) {
    throw new InputError(
      observed.rule
        ? {
            message:
              "The reference was learned under an exit rule that asks for other scores than yours does.",
            fix: "Use a model that was saved under your state's rule.",
          }
        : {
            message: "A reference forecasts scores, and neither it nor your files have cut scores that exit.",
            fix: "Add a cuts file, or use the model as it stands.",
          },
    );
  }
  const total = usable.reduce((sum, { weight }) => sum + weight, Number.EPSILON);
  const { description } = aboutModel(saved);
  return {
    kind: "model",
    name: publisher
      ? `the growth in a model from ${publisher}`
      : "the growth in a model from another district",
    source: description[0].toUpperCase() + description.slice(1),
    members: usable.map((member) => ({ ...member, weight: member.weight / total })),
  };
}
