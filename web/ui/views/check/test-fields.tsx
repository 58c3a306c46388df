import type { VNode } from "preact";
import { attempt } from "../../../app/outcome.ts";
import { indices } from "../../../base/arrays.ts";
import { jsonIn } from "../../../io/formats/json.ts";
import { checkedDefinition } from "../../../standards/check-definition.ts";
import { testsOnOffer } from "../../../standards/known-tests.ts";
import { FileButton } from "../../parts/file-button.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import type { PickedFile } from "../../picked-files.ts";
import { changeInputs, latestInputs } from "../../state/draft.ts";
import { failure } from "../../state/failure.ts";

const OTHER = "other";

function choose(id: string): void {
  const { definition } = latestInputs();
  changeInputs({
    test: id === OTHER ? null : id,
    definition: definition?.id === id ? definition : undefined,
    exitRule: undefined,
    whatIf: undefined,
    edits: [],
  });
}

async function loadDefinition([{ path, file }]: PickedFile[]): Promise<void> {
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? []);
  const read = attempt(() => checkedDefinition(jsonIn({ name: path, bytes }), path));
  if ("problems" in read) failure.value = { refused: read.problems };
  else await changeInputs({ definition: read.value, test: undefined, exitRule: undefined, edits: [] });
}

/** `inUse` is the test's id: null for one without a definition, and undefined while it is in question. */
export function TestFields({ inUse }: { inUse: string | null | undefined }): VNode {
  const choices = testsOnOffer(latestInputs().definition).map(({ id, name }): Choice => [id, name]);
  return (
    <div class="toolbar">
      <Select
        label="Test"
        value={inUse === undefined ? "" : (inUse ?? OTHER)}
        choices={[
          ...(inUse === undefined ? [["", "Choose the test"] satisfies Choice] : []),
          ...choices,
          [OTHER, "Another test"],
        ]}
        onChange={choose}
      />
      <FileButton label="Load a test's definition" endings={[".json"]} onFiles={loadDefinition} />
    </div>
  );
}

export function NewScaleField({ years: [first, last] }: { years: [number, number] }): VNode {
  const springs = indices(last + 1, first + 1).map((spring): Choice => [String(spring), `Spring ${spring}`]);
  return (
    <div class="roles">
      <Select
        label="First spring of a new scale, if the scale changed"
        value={String(latestInputs().newScales?.[0] ?? "")}
        choices={[["", "It did not change"], ...springs]}
        onChange={(spring) => changeInputs({ newScales: spring ? [Number(spring)] : undefined })}
      />
    </div>
  );
}
