import { DEFAULT_TEST } from "../../../standards/known-tests.ts";
import { ExampleNotice } from "../../parts/example-notice.tsx";
import "./scoring.css";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { describeProblem } from "../../../base/problem.ts";
import type { ScoringResults } from "../../../worker/calls/scoring.ts";
import { Sentences } from "../../parts/sentences.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { CalculatorCard } from "./calculator-card.tsx";
import { CalibrationCard } from "./calibration-card.tsx";
import { CurvesCard } from "./curves-card.tsx";
import { GrowthCard } from "./growth-card.tsx";
import { PrecisionCard, ScoresCard } from "./scores-cards.tsx";
import { SetupCard } from "./setup-card.tsx";
import { form, scoringProblems, scoringResults } from "./state.ts";

function Results({ calibration, curves, scores, growth, simulated, notes }: ScoringResults): VNode {
  // The results start below the form, out of sight on a small screen and unannounced to a screen reader.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <>
      <section class="card">
        <h2 ref={heading} tabIndex={-1}>
          About these results
        </h2>
        {simulated && <ExampleNotice />}
        {notes.length > 0 ? (
          <Sentences items={[...new Set(notes)]} />
        ) : (
          <p>Every row and every item was used.</p>
        )}
      </section>
      {scores && <ScoresCard scores={scores} />}
      {scores && <PrecisionCard scores={scores} />}
      {growth && <GrowthCard report={growth} />}
      {calibration && <CalibrationCard calibration={calibration} />}
      {curves && scores && <CurvesCard curves={curves} dimensions={scores.dimensions} />}
    </>
  );
}

export function ScoringView(): VNode {
  const problems = scoringProblems.value;
  return (
    <>
      <ViewHeading title="Test scoring">
        Turn answers to your own test items into scores and levels, or find growth percentiles and how far to
        trust them. {DEFAULT_TEST.name}'s item parameters are not public, so this cannot rescore{" "}
        {DEFAULT_TEST.name}.
      </ViewHeading>
      <SetupCard />
      {problems.length > 0 && (
        <section class="card trouble" role="alert">
          <h2>What to fix</h2>
          <Sentences items={problems.map(describeProblem)} />
        </section>
      )}
      {scoringResults.value && <Results {...scoringResults.value} />}
      {form.value.task !== "scores" && <CalculatorCard />}
    </>
  );
}
