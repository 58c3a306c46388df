import type { VNode } from "preact";
import { HOW_PROTECTED } from "../../../analysis/planning/shared-prose.ts";
import type { Summary } from "../../../analysis/planning/summary-tables.ts";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { Card } from "../../parts/card.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { choices, choose } from "../../state/choices.ts";
import { downloadSummary } from "../../state/downloads.ts";
import type { Results } from "../../state/results.ts";

const GROUP_SIZES = [SMALLEST_GROUP, 15, 20, 30].map((size): Choice => [String(size), `${size} students`]);

const CSV_FILES: [Summary, string][] = [
  ["exits", "Expected exits"],
  ["proficient", "Share proficient"],
  ["medians", "Time to exit"],
  ["caseload", "Caseload"],
  ["caseload-levels", "Caseload by level"],
];

export function SharedTables({ results }: { results: Results }): VNode {
  return (
    <Card title="Tables to share">
      <p>{HOW_PROTECTED} They may be shared together.</p>
      <div class="toolbar">
        <Select
          label="Merge groups under"
          value={String(choices.value.smallestGroup)}
          choices={GROUP_SIZES}
          onChange={(size) => choose({ smallestGroup: Number(size) })}
        />
        <button type="button" onClick={() => downloadSummary(results, "planning")}>
          Download all for Excel
        </button>
      </div>
      <div class="actions">
        {CSV_FILES.map(([kind, name]) => (
          <button key={kind} type="button" class="link" onClick={() => downloadSummary(results, kind)}>
            {name} as CSV
          </button>
        ))}
      </div>
    </Card>
  );
}
