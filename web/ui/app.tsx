import type { VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { JobProgress } from "./parts/job-progress.tsx";
import { Refinement } from "./parts/refinement.tsx";
import { ScoringView } from "./scoring/scoring-view.tsx";
import { FailureNotice, Footer, Header, SourceLine, VIEW_NAMES } from "./shell.tsx";
import { draft } from "./state/draft.ts";
import { reportFailure } from "./state/failure.ts";
import { mainJob } from "./state/job.ts";
import { results } from "./state/results.ts";
import { route } from "./state/route.ts";
import { CheckView } from "./views/check/check-view.tsx";
import { CohortView } from "./views/cohort/cohort-view.tsx";
import { EvidenceView } from "./views/evidence/evidence-view.tsx";
import { StartView } from "./views/start/start-view.tsx";
import { StudentView } from "./views/student/student-view.tsx";
import { StudentsView } from "./views/students/students-view.tsx";

function CurrentView(): VNode {
  const here = route.value;
  const analysed = results.value;
  if (here.view === "check" && draft.value) return <CheckView draft={draft.value} />;
  if (here.view === "scoring") return <ScoringView />;
  if (!analysed) return <StartView />;
  switch (here.view) {
    case "students":
      return <StudentsView results={analysed} />;
    case "student":
      return <StudentView results={analysed} index={here.index} />;
    case "cohort":
      return <CohortView results={analysed} />;
    case "evidence":
      return <EvidenceView results={analysed} />;
    default:
      return <StartView />;
  }
}

/** A bug in drawing one view leaves the others, and the results, within reach. */
function GuardedView(): VNode | null {
  const [error] = useErrorBoundary(reportFailure);
  return error ? null : <CurrentView />;
}

export function App(): VNode {
  const { view } = route.value;
  // The title goes into the browser's history, so it never names a student.
  useEffect(() => {
    document.title = view === "start" ? "Exitcast" : `${VIEW_NAMES[view]} · Exitcast`;
  }, [view]);
  return (
    <>
      <Header />
      <main>
        <SourceLine />
        {results.value && !["start", "check", "scoring"].includes(view) && (
          <Refinement results={results.value} />
        )}
        <FailureNotice />
        <GuardedView key={view} />
        <div class="floating">
          <JobProgress job={mainJob} />
        </div>
      </main>
      <Footer />
    </>
  );
}
