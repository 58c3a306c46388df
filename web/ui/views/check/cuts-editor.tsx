import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CutEdit } from "../../../analysis/rules/choices.ts";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { capitalised } from "../../../base/wording.ts";
import { DOMAINS, gradeLabel } from "../../../cohort/cohort.ts";
import { type Bracket, type Cuts, describeBracket } from "../../../cohort/cuts.ts";
import { type Period, periodAt, periodsOf } from "../../../cohort/periods.ts";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { NumberInput } from "../../parts/number-input.tsx";
import { Segments } from "../../parts/segments.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";

type Place = Omit<CutEdit, "score">;

const LEVELS = [2, 3, 4, 5];

export function CutsEditor({ reading, grades }: { reading: CohortOverview; grades: number[] }): VNode {
  const { cuts, hasDomains, hasSecondScore } = reading;
  const [level, setLevel] = useState(4);
  const [back, setBack] = useState(0);
  const periods = cuts ? periodsInUse(cuts, reading.years) : [];
  const earlier = back > 0 ? periods.at(-1 - back)?.table : undefined;
  const column = (heading: string, place: Omit<Place, "grade">): Column<number> => ({
    heading,
    words: true,
    cell: (grade) =>
      earlier ? (
        String(cutAt(earlier, { ...place, grade }).score ?? "Not known")
      ) : (
        <CutCell
          key={place.level}
          label={`Grade ${gradeLabel(grade)}, ${heading.toLowerCase()}${place.level ? `, level ${place.level}` : ""}`}
          place={{ ...place, grade }}
          cuts={cuts}
        />
      ),
  });
  const columns = hasDomains
    ? DOMAINS.map((domain) => column(capitalised(domain), { of: domain, level }))
    : [
        column("Lowest score that exits", { of: "score" }),
        hasSecondScore && column("On the second test", { of: "score2" }),
      ];
  return (
    <>
      {periods.length > 1 && (
        <Segments
          legend="Tests taken"
          value={earlier ? back : 0}
          choices={periods.map((_, period) => [periods.length - 1 - period, springsOf(periods, period)])}
          onChange={setBack}
        />
      )}
      {hasDomains && (
        <Segments
          legend="The lowest score of"
          value={level}
          choices={LEVELS.map((choice) => [choice, `Level ${choice}`])}
          onChange={setLevel}
        />
      )}
      <DataTable<number>
        caption="Cut scores by grade"
        rows={grades}
        columns={[{ heading: "Grade", cell: gradeLabel }, ...columns]}
      />
      {earlier && <p class="quiet">Earlier cut scores are changed in a cut score file.</p>}
      {hasDomains && (
        <p class="quiet">A grade and domain need all four levels. Level 4 decides the forecasts.</p>
      )}
      {(latestInputs().edits ?? []).length > 0 && (
        <div class="actions">
          <button type="button" onClick={() => changeInputs({ edits: [] })}>
            Undo my changes
          </button>
        </div>
      )}
    </>
  );
}

/** Without the periods that were over before the first test. */
function periodsInUse(cuts: Cuts, years: CohortOverview["years"]): Period<Cuts>[] {
  const periods = periodsOf<Cuts>(cuts);
  return periods.slice(periodAt(periods, years?.[0]));
}

function springsOf(periods: Period<Cuts>[], period: number): string {
  const [from, next] = [periods[period].from, periods[period + 1]?.from];
  if (!next) return `From spring ${from}`;
  if (from === null) return `Up to spring ${next - 1}`;
  return from === next - 1 ? `Spring ${from}` : `Springs ${from} to ${next - 1}`;
}

function cutAt(
  cuts: Cuts | null,
  { grade, of, level = 0 }: Place,
): { score?: number; bracket?: Bracket | null } {
  if (!cuts) return {};
  if (cuts.kind === "score") {
    if (of === "score2") return { score: cuts.secondByGrade?.get(grade) };
    return { score: cuts.byGrade.get(grade), bracket: cuts.brackets?.get(grade) };
  }
  const row = cuts.rows.find((other) => other.grade === grade && other.domain === of);
  const at = LEVELS.indexOf(level);
  return { score: row?.lowestScores[at], bracket: row?.brackets?.[at] };
}

function CutCell({ label, place, cuts }: { label: string; place: Place; cuts: Cuts | null }): VNode {
  const isHere = ({ grade, of, level }: CutEdit) =>
    grade === place.grade && of === place.of && level === place.level;
  const edit = latestInputs().edits?.find(isHere);
  const { score = null, bracket } = cutAt(cuts, place);
  const commit = (typed: number | null): void => {
    const others = (latestInputs().edits ?? []).filter((other) => !isHere(other));
    changeInputs({ edits: [...others, { ...place, score: typed }] });
  };
  const isOverruled = edit !== undefined && edit.score !== score;
  return (
    <>
      <NumberInput label={label} value={edit ? edit.score : score} onCommit={commit} />
      {bracket && (
        <span class="quiet bracket">
          {isOverruled ? "Not used. Your files show" : "Estimated:"} {describeBracket(bracket)}
        </span>
      )}
    </>
  );
}
