import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Caseload } from "../../../analysis/planning/caseload.ts";
import { CASELOAD_LIMITS } from "../../../app/settings/schema.ts";
import { listed } from "../../../base/wording.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { NumberInput } from "../../parts/number-input.tsx";
import { MOST_LISTED } from "../../parts/school-select.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { choices } from "../../state/choices.ts";
import { chooseForCaseload } from "../../state/planning.ts";
import { count, percent } from "../../wording/numbers.ts";

const SCHOOLS_PER_PAGE = 10;

interface RateProps {
  name: keyof typeof CASELOAD_LIMITS;
  label: string;
  /** The rate in force, which is the files' while the field is empty. */
  learned?: number;
}

function Rate({ name, label, learned }: RateProps): VNode {
  const { least, most } = CASELOAD_LIMITS[name];
  const parse = (text: string): number | null => {
    const plain = text.replace(/%$|,(?=\d{3}\b)/g, "");
    return /^\d+(\.\d+)?$/.test(plain) && Number(plain) >= least && Number(plain) <= most
      ? Number(plain)
      : null;
  };
  return (
    <div class="field">
      <span class="label" aria-hidden="true">
        {label}
      </span>
      <NumberInput
        label={label}
        value={choices.value.caseload[name] ?? null}
        placeholder={learned === undefined ? "" : count(learned)}
        parse={parse}
        advice={`Type a number from ${least} to ${count(most)}.`}
        onCommit={(value) => chooseForCaseload({ [name]: value ?? undefined })}
      />
    </div>
  );
}

function NextSchool({ feed, schools }: { feed: Caseload["feeds"][number]; schools: string[] }): VNode {
  const { nextSchool = {} } = choices.value.caseload;
  const chosen = Object.hasOwn(nextSchool, feed.school) ? nextSchool[feed.school] : "";
  const choose = (next: string): void => {
    const others = Object.entries(nextSchool).filter(([school]) => school !== feed.school);
    chooseForCaseload({ nextSchool: Object.fromEntries(next ? [...others, [feed.school, next]] : others) });
  };
  // A state's schools in every row would take seconds to draw.
  const [isListed, setListed] = useState(schools.length <= MOST_LISTED);
  const learned = feed.next === null ? "Not known" : `${feed.next} (${percent(feed.share)} of them)`;
  return (
    <select
      aria-label={`The school after ${feed.school}`}
      value={chosen}
      onFocus={() => setListed(true)}
      onPointerEnter={() => setListed(true)}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">{chosen ? "As in your files" : learned}</option>
      {schools
        .filter((school) => school !== feed.school && (isListed || school === chosen))
        .map((school) => (
          <option key={school}>{school}</option>
        ))}
    </select>
  );
}

export function CaseloadChoices({ caseload }: { caseload: Caseload }): VNode {
  const { learnedFrom, leavingPercent, arrivals, feeds, schools } = caseload;
  return (
    <>
      <div class="toolbar">
        <Rate name="arrivals" label="Arrivals a year, all schools" learned={arrivals} />
        <Rate name="leavingPercent" label="Percent who leave a year" learned={leavingPercent} />
        <Rate name="studentsPerTeacher" label="Students per teacher" />
      </div>
      {learnedFrom.length > 0 && (
        <p class="quiet">
          Until you type your own, arrivals and leaving are as in {listed(learnedFrom.map(String))}. Arrivals
          include new kindergartners.
        </p>
      )}
      {feeds.length > 0 && schools.length > 1 && (
        <Disclosure label="Which school follows which" startsOpen={feeds.some(({ next }) => next === null)}>
          <SchoolTable<Caseload["feeds"][number]>
            caption="Where each school's highest grade goes next"
            rows={feeds}
            perPage={SCHOOLS_PER_PAGE}
            columns={[
              { heading: "After the highest grade at", cell: ({ school }) => school },
              {
                heading: "Most go on to",
                words: true,
                cell: (feed) => <NextSchool feed={feed} schools={schools} />,
              },
            ]}
          />
        </Disclosure>
      )}
    </>
  );
}
