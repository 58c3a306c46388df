import type { VNode } from "preact";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { indices } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { capitalised } from "../../../base/wording.ts";
import { LAST_GRADE, NO_SCHOOL_NAME } from "../../../cohort/cohort.ts";
import type { StatedCoverage } from "../../../cohort/coverage.ts";
import { awaitingSchoolNames, describeCoverage, describeMissingResults } from "../../../cohort/describe.ts";
import { Card } from "../../parts/card.tsx";
import { Checkbox } from "../../parts/checkbox.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { changeInputs, draft, latestInputs } from "../../state/draft.ts";
import { gradeName } from "../../wording/students.ts";

const TITLE = "What the files cover";
const MOST_CHECKBOXES = 60;
const GRADES = indices(LAST_GRADE + 1).map((grade): Choice => [`${grade}`, capitalised(gradeName(grade))]);

const correct = (change: StatedCoverage) =>
  changeInputs({
    coverage: { ...latestInputs().coverage, ...change },
    corrected: draft.value?.check.reading?.uncorrected,
  });
const springs = (first: number, last: number) =>
  indices(last + 1, first).map((year): Choice => [`${year}`, `${year}`]);

function Springs({ covered, tested }: { covered: number[]; tested: [number, number] }): VNode {
  const [first, last] = [covered[0], covered[covered.length - 1]];
  return (
    <>
      <Select
        label="First spring"
        value={`${first}`}
        choices={springs(Math.min(first, tested[0] - LAST_GRADE), last)}
        onChange={(year) => correct({ firstYear: Number(year) })}
      />
      <Select
        label="Newest spring"
        value={`${last}`}
        choices={springs(first, Math.max(last, tested[1] + 1))}
        onChange={(year) => correct({ lastYear: Number(year), awaitingSchools: undefined })}
      />
    </>
  );
}

function AwaitingSchools({ reading }: { reading: CohortOverview }): VNode {
  const { schools, coverage } = reading;
  const awaiting = latestInputs().coverage?.awaitingSchools ?? awaitingSchoolNames(reading);
  const set = (school: string, awaits: boolean) =>
    correct({
      awaitingSchools: awaits ? [...awaiting, school] : awaiting.filter((other) => other !== school),
    });
  const spring = `spring ${coverage.years.at(-1)}`;
  if (schools.length === 0) {
    return (
      <Checkbox
        label={`Some results for ${spring} are not in yet`}
        checked={awaiting.length > 0}
        onChange={(awaits) => set(NO_SCHOOL_NAME, awaits)}
      />
    );
  }
  const areMany = schools.length > MOST_CHECKBOXES;
  const offered = [...new Set([...(areMany ? [] : schools), ...awaiting])].sort(compareNames);
  return (
    <fieldset class="checklist">
      <legend>Schools whose results for {spring} are not in yet</legend>
      <div class="roles">
        {offered.map((school) => (
          <Checkbox
            key={school}
            label={school}
            checked={awaiting.includes(school)}
            onChange={(awaits) => set(school, awaits)}
          />
        ))}
      </div>
      {areMany && (
        <SchoolSelect
          schools={schools.toSorted(compareNames)}
          value=""
          onChange={(school) => school && set(school, true)}
        />
      )}
    </fieldset>
  );
}

/** `reading` is null when the files cannot be read, which a correction may be the cause of. */
export function CoverageCard({ reading }: { reading: CohortOverview | null }): VNode | null {
  const undo = latestInputs().coverage && (
    <div class="actions">
      <button type="button" class="link" onClick={() => changeInputs({ coverage: undefined })}>
        Undo my corrections
      </button>
    </div>
  );
  if (!reading) return undo ? <Card title={TITLE}>{undo}</Card> : null;
  const { coverage, years } = reading;
  const missing = describeMissingResults(reading);
  return (
    <Card title={TITLE}>
      <p>{describeCoverage(coverage)}</p>
      {missing && (
        <p class="notice">
          {missing} Students who await them stay current, and are forecast from their own last test.
        </p>
      )}
      <Disclosure label="Correct this">
        <p class="quiet">
          A student who first appears past kindergarten where the files begin may have been an English learner
          before. One who first appears later is taken to be new. If the files hold every test that these
          students ever took, {years ? "choose an earlier first spring" : "say so below"}.
        </p>
        <div class="roles">
          {years && <Springs covered={coverage.years} tested={years} />}
          <Select
            label="Lowest grade"
            value={`${coverage.lowestGrade}`}
            choices={GRADES}
            onChange={(grade) => correct({ lowestGrade: Number(grade) })}
          />
        </div>
        {years ? (
          <AwaitingSchools reading={reading} />
        ) : (
          <Checkbox
            label="The files hold each student's earlier tests too"
            checked={coverage.hasHistories}
            onChange={(hasHistories) => correct({ hasHistories })}
          />
        )}
      </Disclosure>
      {undo}
    </Card>
  );
}
