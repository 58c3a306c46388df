import type { VNode } from "preact";
import type { Report } from "../../analysis/planning/results.ts";

export function WhatIfNotice({ report: { whatIf } }: { report: Report }): VNode | null {
  if (whatIf === null) return null;
  return (
    <p class="source example" data-what-if={whatIf}>
      <strong>What if.</strong> Forecasts suppose that exit in coming springs goes by {whatIf}. This is not
      the real rule.
    </p>
  );
}
