import type { VNode } from "preact";
import { quoteList } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { TextField } from "../../parts/text-field.tsx";
import { choices, choose } from "../../state/choices.ts";
import { changeInputs, checkInputs, type Draft, latestInputs } from "../../state/draft.ts";
import { applySettings, downloadSettings } from "../../state/settings-file.ts";

const LONGEST_TEXT = 120;

export function SettingsCard({ draft: { inputs, check } }: { draft: Draft }): VNode {
  const { districtName, districtContact } = choices.value;
  const files = check.reading?.account.files ?? [];
  const kept = [...new Set(files.flatMap(({ filterColumns }) => filterColumns))];
  const secrets = files.flatMap(({ secretColumns }) => secretColumns);
  const others = [...new Set(files.flatMap(({ unusedColumns }) => unusedColumns))].filter(
    (header) => !kept.includes(header) && !secrets.includes(header),
  );
  return (
    <Card title="Settings for next time">
      <p>
        One file keeps every choice that you make here and in the results, and no student. Add it with next
        year's folder to go straight to the list.
      </p>
      <div class="fields">
        <TextField
          label="District's name"
          value={districtName}
          maxLength={LONGEST_TEXT}
          onChange={(typed) => choose({ districtName: typed })}
        />
        <TextField
          label="Whom families can ask"
          value={districtContact}
          maxLength={LONGEST_TEXT}
          onChange={(typed) => choose({ districtContact: typed })}
        />
        {others.length > 0 && (
          <Select
            label="Also filter by"
            value=""
            choices={[["", "Choose a column"], ...others.map((header): Choice => [header, header])]}
            onChange={(header) =>
              changeInputs({ filterColumns: [...(latestInputs().filterColumns ?? []), header] })
            }
          />
        )}
      </div>
      {kept.length > 0 && <p class="quiet">The list can be filtered by {quoteList(kept, 40)}.</p>}
      <div class="actions">
        <button type="button" disabled={!check.reading} onClick={downloadSettings}>
          Save the settings
        </button>
        {inputs.settingsFile && (
          <button type="button" class="link" onClick={() => checkInputs(applySettings(latestInputs(), null))}>
            Go on without {inputs.settingsFile}
          </button>
        )}
      </div>
    </Card>
  );
}
