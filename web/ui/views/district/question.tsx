import type { ComponentChildren, VNode } from "preact";
import type { Answer as Parts } from "../../../analysis/planning/figures.ts";
import type { Outcome } from "../../../app/outcome.ts";
import type { Results } from "../../state/results.ts";
import { shownProblem } from "../../wording/messages.ts";

/** A null school stands for all of them. */
export interface Scope {
  results: Results;
  school: string | null;
}

export const CHART_HEIGHT = 230;
export const ROWS_PER_PAGE = 15;

/** The one sentence that answers a question. */
export function Answer({ children }: { children: ComponentChildren }): VNode {
  return <p class="answer">{children}</p>;
}

export function WordedAnswer({ parts: [lead, stressed, rest] }: { parts: Parts }): VNode {
  return (
    <Answer>
      {lead}
      <strong>{stressed}</strong>
      {rest}
    </Answer>
  );
}

export function Answered<Value>({
  outcome,
  children,
}: {
  outcome: Outcome<Value> | null;
  children(value: Value): VNode;
}): VNode {
  if (!outcome) return <p class="quiet working">Working it out…</p>;
  return "problems" in outcome ? (
    <p>{outcome.problems.map(shownProblem).join(" ")}</p>
  ) : (
    children(outcome.value)
  );
}
