import type { VNode } from "preact";
import { overpromisedGroups } from "../../../analysis/evidence/overpromised.ts";
import type { Evaluation } from "../../../analysis/evidence/results.ts";
import { Card } from "../../parts/card.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";
import { analyse } from "../../state/results.ts";

function refitWith(growth: string): void {
  changeInputs({ model: { ...latestInputs().model, growth } });
  analyse();
}

export function OverpromisedCard({ evaluation }: { evaluation: Evaluation }): VNode | null {
  const groups = overpromisedGroups(evaluation);
  if (groups.length === 0) return null;
  return (
    <Card title="A group is promised too much">
      {groups.map(({ column, sentence, growth }) => (
        <div key={column}>
          <p>{sentence}</p>
          {latestInputs().model.growth !== growth && (
            <div class="actions">
              <button type="button" onClick={() => refitWith(growth)}>
                Use {column} in forecasts
              </button>
            </div>
          )}
        </div>
      ))}
      <p class="quiet">To stop using a column, empty the growth terms under Models.</p>
    </Card>
  );
}
