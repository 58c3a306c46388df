import type { VNode } from "preact";
import { scoresCsv } from "../../../analysis/irt/exports.ts";
import { digitsFor } from "../../../analysis/irt/scales.ts";
import type { ScoredStudent, Scores } from "../../../analysis/irt/score.ts";
import { capitalised } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { saveCsv } from "../../save-file.ts";
import { chance } from "../../wording/chances.ts";
import { NONE } from "../../wording/numbers.ts";
import { estimate, LongTable } from "./long-table.tsx";

function withChance(text: string, probability: number | null | undefined): VNode {
  return (
    <span class="estimate">
      {text}
      {typeof probability === "number" && <span class="quiet"> ({chance(probability)})</span>}
    </span>
  );
}

const LEVEL_COLUMNS: Column<ScoredStudent>[] = [
  {
    heading: "Profile (chance)",
    words: true,
    cell: ({ profile, profileChance }) => withChance(profile ?? NONE, profileChance),
  },
  {
    heading: "Status (chance)",
    words: true,
    cell: ({ status = "Not determined", statusChances }) =>
      withChance(status, status === "Not determined" ? null : statusChances?.[status]),
  },
];

export function ScoresCard({ scores }: { scores: Scores }): VNode {
  const columns: Column<ScoredStudent>[] = [
    { heading: "Student", cell: ({ student }) => student },
    ...scores.scoreNames.map(
      (name, index): Column<ScoredStudent> => ({
        heading: capitalised(name),
        cell: ({ scaleScores, scaleSe }) => estimate(scaleScores[index], scaleSe[index], digitsFor(scores)),
      }),
    ),
    ...(scores.hasLevels ? LEVEL_COLUMNS : []),
  ];
  return (
    <Card title="Scores">
      <p class="quiet">
        Each scale score has its standard error: two times in three, the true score is that close. A dash
        means that no item of it was answered.
        {scores.hasLevels &&
          " A profile is the levels in listening, speaking, reading and writing. Its chance is that all four are the true ones."}
      </p>
      <LongTable
        caption="Scale scores"
        noun="student"
        nameOf={({ student }) => student}
        columns={columns}
        rows={scores.students}
      />
      <div class="actions">
        <button type="button" onClick={() => saveCsv("scores.csv", scoresCsv(scores))}>
          Download the scores
        </button>
        <p class="quiet">With a grade for each student, this is a file that Start can read.</p>
      </div>
    </Card>
  );
}

export function PrecisionCard({ scores }: { scores: Scores }): VNode {
  const compares = scores.dimensions.length > 1;
  const digits = digitsFor(scores);
  return (
    <Card title="How precise the scores are">
      <p class="quiet">
        Reliability is the share of the differences between test takers that the scores capture.
        {compares &&
          " Scored together, each dimension borrows from the others. “Alone” is what its own items would give as a separate test."}
      </p>
      <DataTable<Scores["precision"][number]>
        caption="Reliability and standard errors"
        rows={scores.precision}
        columns={[
          { heading: "Score", cell: ({ score }) => capitalised(score) },
          { heading: "Reliability", cell: ({ reliability }) => estimate(reliability, null, 2) },
          compares && {
            heading: "Reliability alone",
            cell: ({ separate }) => estimate(separate?.reliability, null, 2),
          },
          { heading: "Standard error", cell: ({ typicalSe }) => estimate(typicalSe, null, digits) },
          compares && {
            heading: "Standard error alone",
            cell: ({ separate }) => estimate(separate?.typicalSe, null, digits),
          },
        ]}
      />
    </Card>
  );
}
