import type { VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { JobProgress } from "./parts/job-progress.tsx";
import { PageDrop } from "./parts/page-drop.tsx";
import { Header, HiddenView, SectionTabs } from "./shell/header.tsx";
import { FailureNotice, Footer, ResultNotices } from "./shell/notices.tsx";
import { addOwnFiles } from "./state/add-files.ts";
import { tableJob } from "./state/downloads.ts";
import { draft } from "./state/draft.ts";
import { reportFailure } from "./state/failure.ts";
import { mainJob, openingJob } from "./state/job.ts";
import { namesHidden } from "./state/preferences.ts";
import { firstList, results } from "./state/results.ts";
import { route, VIEW_NAMES } from "./state/route.ts";
import { CheckView } from "./views/check/check-view.tsx";
import { ClassView } from "./views/class/class-view.tsx";
import { DistrictView } from "./views/district/district-view.tsx";
import { EvidenceView } from "./views/evidence/evidence-view.tsx";
import { ModelProblems } from "./views/model/model-notice.tsx";
import { ShareView } from "./views/model/share-view.tsx";
import { ListView } from "./views/print/list-view.tsx";
import { PrintView } from "./views/print/print-view.tsx";
import { ReportView } from "./views/report/report-view.tsx";
import { ModelsView } from "./views/researchers/models-view.tsx";
import { ResearchersView } from "./views/researchers/researchers-view.tsx";
import { ReviewView } from "./views/review/review-view.tsx";
import { ScoringView } from "./views/scoring/scoring-view.tsx";
import { StartView } from "./views/start/start-view.tsx";
import { StudentView } from "./views/student/student-view.tsx";
import { StudentsView } from "./views/students/students-view.tsx";

function CurrentView(): VNode {
  const here = route.value;
  const analysed = results.value;
  if (here.view === "check" && draft.value)
    return namesHidden.value ? <HiddenView /> : <CheckView draft={draft.value} />;
  if (here.view === "researchers") return <ResearchersView />;
  if (here.view === "models" && draft.value) return <ModelsView draft={draft.value} />;
  if (here.view === "class") return namesHidden.value ? <HiddenView /> : <ClassView />;
  if (here.view === "scoring") return namesHidden.value ? <HiddenView /> : <ScoringView />;
  const listed = analysed ?? firstList.value;
  if (here.view === "students" && listed) return <StudentsView results={listed} />;
  if (!analysed) return <StartView />;
  switch (here.view) {
    case "student":
      return <StudentView results={analysed} index={here.index} from={here.from} />;
    case "print":
      return <PrintView results={analysed} students={here.students} />;
    case "list":
      return <ListView results={analysed} />;
    case "district":
      return <DistrictView results={analysed} />;
    case "review":
      return <ReviewView results={analysed} />;
    case "report":
      return <ReportView results={analysed} />;
    case "share":
      return <ShareView results={analysed} />;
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
        <SectionTabs />
        <ResultNotices />
        <FailureNotice />
        <ModelProblems />
        <GuardedView key={view} />
        <div class="floating">
          <JobProgress job={openingJob} />
          <JobProgress job={mainJob} />
          <JobProgress job={tableJob} />
        </div>
      </main>
      <Footer />
      <PageDrop onFiles={addOwnFiles} />
    </>
  );
}
