import type { VNode } from "preact";
import { STATES, stateNamed } from "../../standards/states.ts";
import { type Choice, Select } from "./select.tsx";

interface StateSelectProps {
  value: string | null | undefined;
  /** With the postal code. */
  onChange(code: string | undefined): void;
}

export function StateSelect({ value, onChange }: StateSelectProps): VNode {
  return (
    <Select
      label="Which state?"
      value={stateNamed(value)?.code ?? ""}
      choices={[["", "Choose your state"], ...STATES.map(({ code, name }): Choice => [code, name])]}
      onChange={(code) => onChange(code || undefined)}
    />
  );
}
