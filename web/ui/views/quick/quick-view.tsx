import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { AboutModel } from "../../../analysis/students/results.ts";
import type { Outcome } from "../../../app/outcome.ts";
import type { TypedResult, TypedStudent } from "../../../app/typed-student.ts";
import type { InputFile } from "../../../base/input-file.ts";
import { Sentences } from "../../parts/sentences.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { WhatIfNotice } from "../../parts/what-if-notice.tsx";
import { reportFailure } from "../../state/failure.ts";
import { mainJob } from "../../state/job.ts";
import { kept } from "../../state/kept.ts";
import { results } from "../../state/results.ts";
import { loadedModel } from "../../state/saved-model.ts";
import { scaleWording } from "../../wording/scale.ts";
import { StudentReport } from "../student/student-report.tsx";
import { ScoresForm } from "./scores-form.tsx";

type Model = { file: InputFile; about: AboutModel } | null;

const NOTHING = {};

/** The one that was loaded, else the one that was fitted here. Undefined until that is known. */
function useModel(): Model | undefined {
  const [loaded, analysed] = [loadedModel.value, results.value];
  const fitted = !loaded && analysed?.report.fit && analysed.report.noForecasts === null ? analysed : null;
  const [own, setOwn] = kept<Model | undefined>(fitted ?? NOTHING, "own model", undefined);
  useEffect(() => {
    if (own === undefined) fitted?.worker.service.ownModel(fitted.inputs.time).then(setOwn, reportFailure);
  }, [fitted]);
  return fitted ? own : loaded;
}

function Answer({ outcome }: { outcome: Outcome<TypedResult> }): VNode {
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => start.current?.focus(), [outcome]);
  if ("problems" in outcome) {
    return (
      <div class="card trouble" role="alert">
        <Sentences items={outcome.problems.map(({ message, fix }) => `${message} ${fix}`)} />
      </div>
    );
  }
  const { report, detail } = outcome.value;
  return (
    <div class="stack answer" ref={start} tabIndex={-1}>
      <WhatIfNotice report={report} />
      <StudentReport
        report={report}
        student={detail.summary}
        detail={detail}
        scale={scaleWording(report, true)}
      />
      {report.cutSources.length > 0 && <p class="quiet">Cut scores: {report.cutSources.join("; ")}.</p>}
    </div>
  );
}

export function QuickView(): VNode {
  const model = useModel();
  const [outcome, setOutcome] = kept<Outcome<TypedResult> | null>(model ?? NOTHING, "answer", null);
  const submit = async (typed: TypedStudent): Promise<void> => {
    setOutcome(
      await mainJob.run("Working it out", async (service) => await service.typedStudent(typed, model?.file)),
    );
  };
  // An answer must never sit under scores that it is not for.
  const withdraw = (): void => {
    mainJob.cancel();
    setOutcome(null);
  };
  return (
    <>
      <ViewHeading title="One student, without a file">
        {model && !model.about.simulated
          ? `Type a grade and scale scores to see where a student stands, and their forecast from ${model.about.description}.`
          : "Type what a score report says, to see levels and points needed. With your district's model loaded, you also get a forecast."}
      </ViewHeading>
      {model !== undefined && (
        <ScoresForm
          key={model?.file}
          model={model && !model.about.simulated ? model.about : null}
          onSubmit={submit}
          onEdit={withdraw}
        />
      )}
      {outcome && <Answer outcome={outcome} />}
    </>
  );
}
