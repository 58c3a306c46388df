import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CohortOverview } from "../../../app/tasks/files.ts";
import { capitalised } from "../../../base/wording.ts";
import { gradeLabel } from "../../../cohort/cohort.ts";
import type { CutEdit } from "../../../standards/cuts.ts";
import { type Cut, describeBracket } from "../../../standards/cuts.ts";
import { kindOf } from "../../../standards/kinds.ts";
import { type CutPeriod, domainLevelsOf } from "../../../standards/periods.ts";
import { goalLevelOf } from "../../../standards/what-if.ts";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { NumberInput } from "../../parts/number-input.tsx";
import { Segments } from "../../parts/segments.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";

type Place = Omit<CutEdit, "score">;

/** Those whose cut is typed as the score that exits, and not level by level. */
const EXIT_SCORES: Record<string, string> = {
  score: "Lowest score that exits",
  score2: "On the second test",
};

export function CutsEditor({ reading, grades }: { reading: CohortOverview; grades: number[] }): VNode {
  const { cuts: periods, standard, hasSecondScore } = reading;
  const { judged, columns: measures } = kindOf(standard);
  const levels = domainLevelsOf(standard);
  const [level, setLevel] = useState(goalLevelOf(standard));
  const [back, setBack] = useState(0);
  const earlier = back > 0 ? periods.at(-1 - back) : undefined;
  const column = (heading: string, place: Omit<Place, "grade">): Column<number> => ({
    heading,
    words: true,
    cell: (grade) =>
      earlier ? (
        String(cutAt(earlier, { ...place, grade })?.score ?? "Not known")
      ) : (
        <CutCell
          key={place.level}
          label={`Grade ${gradeLabel(grade)}, ${heading.toLowerCase()}${place.level ? `, level ${place.level}` : ""}`}
          place={{ ...place, grade }}
          cut={cutAt(periods.at(-1), { ...place, grade })}
        />
      ),
  });
  const columns = measures
    .slice(0, judged.length + Number(hasSecondScore))
    .map((of) =>
      of in EXIT_SCORES ? column(EXIT_SCORES[of], { of }) : column(capitalised(of), { of, level }),
    );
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
      {levels.length > 0 && (
        <Segments
          legend="The lowest score of"
          value={level}
          choices={levels.map((choice) => [choice, `Level ${choice}`])}
          onChange={setLevel}
        />
      )}
      <DataTable<number>
        caption="Cut scores by grade"
        rows={grades}
        columns={[{ heading: "Grade", cell: gradeLabel }, ...columns]}
      />
      {earlier && <p class="quiet">Earlier cut scores are changed in a cut score file.</p>}
      {levels.length > 0 && (
        <p class="quiet">
          A domain needs all its levels. Level {goalLevelOf(standard)} decides the forecasts.
        </p>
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

function springsOf(periods: CutPeriod[], period: number): string {
  const [from, next] = [periods[period].from, periods[period + 1]?.from];
  if (!next) return `From spring ${from}`;
  if (period === 0) return `Up to spring ${next - 1}`;
  return from === next - 1 ? `Spring ${from}` : `Springs ${from} to ${next - 1}`;
}

function cutAt(period: CutPeriod | undefined, { grade, of, level }: Place): Cut | undefined {
  return period?.cuts.find(
    (cut) => cut.grade === grade && cut.of === of && (level ?? cut.level) === cut.level,
  );
}

function CutCell({ label, place, cut }: { label: string; place: Place; cut: Cut | undefined }): VNode {
  const isHere = ({ grade, of, level }: CutEdit) =>
    grade === place.grade && of === place.of && level === place.level;
  const edit = latestInputs().edits?.find(isHere);
  const { score = null, bracket } = cut ?? {};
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
