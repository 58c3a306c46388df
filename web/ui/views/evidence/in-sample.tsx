import type { VNode } from "preact";
import type { Evidence, Horizon } from "../../../analysis/evidence/results.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { shownMessage } from "../../wording/messages.ts";
import { percent } from "../../wording/numbers.ts";
import { RocExplorer } from "./roc-explorer.tsx";

export function InSample({
  inSample,
  nextSpring,
}: {
  inSample: Evidence["inSample"];
  nextSpring: Horizon | undefined;
}): VNode {
  return (
    <Card title="In-sample fit, which is not a forecast">
      {"reason" in inSample ? (
        <p>{shownMessage(inSample.reason)}</p>
      ) : (
        <>
          <p>
            In-sample accuracy is {percent(inSample.accuracy)}
            {nextSpring && `, beside ${percent(nextSpring.model.accuracy)} for real forecasts`}. The in-sample
            figure is fit, not forecast: the model had already seen each test's score and outcome. It is here
            only for comparison with studies that report it.
          </p>
          <p>
            Where exit follows a score rule, this figure means nothing, because the score gives the answer
            away.
          </p>
          <Disclosure label="In-sample ROC curve">
            <RocExplorer name="in-sample fit" model={inSample} />
          </Disclosure>
        </>
      )}
    </Card>
  );
}
