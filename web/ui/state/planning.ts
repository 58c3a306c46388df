// The choices for the caseload and the district report, and what the worker makes of them.
import { useEffect, useState } from "preact/hooks";
import type { CaseloadChoices } from "../../analysis/planning/caseload.ts";
import type { Outcome } from "../../app/outcome.ts";
import type { ReleaseSettings } from "../../app/release.ts";
import { choices, choose } from "./choices.ts";
import { reportFailure } from "./failure.ts";
import type { Results } from "./results.ts";

export function chooseForCaseload(change: CaseloadChoices): void {
  choose({ caseload: { ...choices.value.caseload, ...change } });
}

/** Without the choices for schools that these results lack, which were made for other files. */
export function releaseSettings({ report }: Results): Required<ReleaseSettings> {
  const { smallestGroup, longTermYears, districtName, caseload } = choices.value;
  const { nextSchool = {}, ...rates } = caseload;
  const known = Object.entries(nextSchool).filter((names) =>
    names.every((name) => report.students.schools.includes(name)),
  );
  return {
    smallestGroup,
    longTermYears,
    caseload: { ...rates, nextSchool: Object.fromEntries(known) },
    districtName,
  };
}

/** The latest answer, which stays until the next comes. Null before the first. */
export function useAnswer<Question, Value>(
  results: Results,
  question: Question,
  ask: (question: Question) => Promise<Outcome<Value>>,
): Outcome<Value> | null {
  const [answer, setAnswer] = useState<Outcome<Value> | null>(null);
  useEffect(() => {
    let isWanted = true;
    ask(question).then((outcome) => isWanted && setAnswer(outcome), reportFailure);
    return () => {
      isWanted = false;
    };
  }, [results, JSON.stringify(question)]);
  return answer;
}
