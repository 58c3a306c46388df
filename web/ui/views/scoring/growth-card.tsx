import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { growthCsv } from "../../../analysis/irt/exports.ts";
import type { GrowthReport, SchoolGrowth, StudentGrowth } from "../../../analysis/irt/growth.ts";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { capitalised } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Figures } from "../../parts/figures.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { saveCsv } from "../../save-file.ts";
import { count, decimal } from "../../wording/numbers.ts";
import { estimate, LongTable } from "./long-table.tsx";

/** Percentiles are reported from 1 to 99. */
const whole = (percentile: number): number => Math.min(99, Math.max(1, Math.round(percentile)));

function range({ sgp, low, high, reason }: StudentGrowth): VNode | string | null {
  if (sgp === null || low === null || high === null) return reason;
  return (
    <span class="percentile-range">
      <svg width={108} height={12} viewBox="-4 0 108 12" aria-hidden="true">
        <path class="baseline" d="M0,6H100" />
        <rect class="bar" x={low} y={2} width={high - low} height={8} />
        <circle class="estimated" cx={sgp} cy={6} r={4.5} />
      </svg>
      {whole(low)} to {whole(high)}
    </span>
  );
}

const STUDENT_COLUMNS: Column<StudentGrowth>[] = [
  { heading: "Student", cell: ({ student }) => student },
  { heading: "Percentile", cell: ({ sgp, se }) => estimate(sgp === null ? null : whole(sgp), se, 0) },
  { heading: "Range (80%)", words: true, cell: range },
];

const SCHOOL_COLUMNS: Column<SchoolGrowth>[] = [
  { heading: "School", cell: ({ school }) => school },
  { heading: "Students", cell: ({ students }) => count(students) },
  {
    heading: "Mean percentile",
    cell: ({ mean, se }) => (mean === null ? `Under ${SMALLEST_GROUP} students` : estimate(mean, se, 1)),
  },
];

export function GrowthCard({ report }: { report: GrowthReport }): VNode {
  const measures = [report, ...report.domains];
  const [chosen, setChosen] = useState(report.measure);
  const { reliability, correlation, verdict, students, schools } =
    measures.find(({ measure }) => measure === chosen) ?? report;
  return (
    <Card title="Growth percentiles">
      <p class="quiet">
        A percentile of 70 means more growth than 70 in 100 students who started from the same place. Each has
        its standard error.
      </p>
      {measures.length > 1 && (
        <div class="long-table-tools">
          <Select
            label="Growth in"
            value={chosen}
            choices={measures.map(({ measure }): Choice => [measure, capitalised(measure)])}
            onChange={setChosen}
          />
        </div>
      )}
      <Figures
        figures={[
          { label: "Reliability of the percentiles", value: decimal(reliability, 2) },
          {
            label: "Correlation of true scores",
            value: decimal(correlation, 2),
            detail: "current with prior",
          },
          {
            label: "Students with a percentile",
            value: count(students.filter(({ reason }) => !reason).length),
            detail: `of ${count(students.length)}`,
          },
        ]}
      />
      <p class="notice">{verdict}</p>
      <LongTable
        caption="Growth percentiles of students"
        noun="student"
        nameOf={({ student }) => student}
        columns={STUDENT_COLUMNS}
        rows={students}
      />
      {schools.length > 0 && (
        <>
          <h3>By school</h3>
          <p class="quiet">
            Low reliability pulls these means toward 50. A gap of under three standard errors between two
            schools may be luck.
          </p>
          <DataTable caption="Mean growth percentiles of schools" columns={SCHOOL_COLUMNS} rows={schools} />
        </>
      )}
      <div class="actions">
        <button type="button" onClick={() => saveCsv("growth-percentiles.csv", growthCsv(report))}>
          Download the percentiles
        </button>
      </div>
    </Card>
  );
}
