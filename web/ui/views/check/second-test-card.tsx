import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Check } from "../../../app/tasks/files.ts";
import type { PassMark, ResultColumn } from "../../../io/second-test/pass-marks.ts";
import { Card } from "../../parts/card.tsx";
import { Checkbox } from "../../parts/checkbox.tsx";
import { NumberInput } from "../../parts/number-input.tsx";
import { Select } from "../../parts/select.tsx";
import { changeInputs, latestInputs } from "../../state/draft.ts";
import { fileNames } from "../../wording/files.ts";

export function takeAsSecondTest(file: string, isOne: boolean): void {
  const { secondTests = [], notSecondTests = [] } = latestInputs();
  const holding = (names: string[], holds: boolean) => [
    ...names.filter((name) => name !== file),
    ...(holds ? [file] : []),
  ];
  changeInputs({ secondTests: holding(secondTests, isOne), notSecondTests: holding(notSecondTests, !isOne) });
}

function PassFields({ files, columns }: { files: string[]; columns: ResultColumn[] }): VNode {
  const isOwn = ({ column }: PassMark): boolean => columns.some(({ header }) => header === column);
  const mark = latestInputs().secondPasses?.find(isOwn);
  const [looked, setLooked] = useState(columns.find(({ values }) => values)?.header);
  const { header, values } = columns.find((one) => one.header === (mark?.column ?? looked)) ?? columns[0];
  const pass = (passing: PassMark | null): void => {
    const others = latestInputs().secondPasses?.filter((one) => !isOwn(one)) ?? [];
    changeInputs({ secondPasses: passing ? [{ column: header, ...passing }, ...others] : others });
  };
  const tick = (value: string, isTicked: boolean): void => {
    const ticked = latestInputs().secondPasses?.find(isOwn)?.values ?? [];
    const passing = isTicked ? [...ticked, value] : ticked.filter((other) => other !== value);
    pass(passing.length > 0 ? { values: passing } : null);
  };
  return (
    <div class="stack">
      <div class="actions">
        <Select
          label={`The result in ${fileNames(files.map((name) => ({ name })))}`}
          value={header}
          choices={columns.map((column) => [column.header, column.header])}
          onChange={(chosen) => {
            setLooked(chosen);
            pass(null);
          }}
        />
      </div>
      {values ? (
        <fieldset class="actions">
          <legend>These pass</legend>
          {values.map((value) => (
            <Checkbox
              key={value}
              label={value}
              checked={mark?.values?.includes(value) ?? false}
              onChange={(isTicked) => tick(value, isTicked)}
            />
          ))}
        </fieldset>
      ) : (
        <p>
          The lowest that passes{" "}
          <NumberInput
            label={`The lowest ${header} that passes`}
            value={mark?.atLeast ?? null}
            onCommit={(atLeast) => pass(atLeast === null ? null : { atLeast })}
          />
        </p>
      )}
    </div>
  );
}

export function SecondTestCard({ secondTests }: Pick<Check, "secondTests">): VNode | null {
  if (secondTests.length === 0) return null;
  // Each year's file has the same columns, and is asked about once.
  const keyOf = ({ columns }: (typeof secondTests)[number]): string =>
    columns.map(({ header }) => header).join();
  const kinds = [...new Set(secondTests.map(keyOf))]
    .filter(Boolean)
    .map((key) => secondTests.filter((one) => keyOf(one) === key));
  return (
    <Card title="What passes the second test?">
      {kinds.map((alike) => (
        <PassFields
          key={keyOf(alike[0])}
          files={alike.map(({ file }) => file)}
          columns={alike[0].columns.map(({ header, values }, at) => ({
            header,
            values: values && [...new Set(alike.flatMap(({ columns }) => columns[at].values ?? []))].sort(),
          }))}
        />
      ))}
      <p class="quiet">
        Your state or district decides this. The list “Exit check” then shows who has met everything.
      </p>
    </Card>
  );
}
