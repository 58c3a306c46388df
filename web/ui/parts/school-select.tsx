import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { folded } from "../../analysis/students/listing.ts";
import { count } from "../wording/numbers.ts";
import { type Choice, Select } from "./select.tsx";
import { TextField } from "./text-field.tsx";

/** A state has thousands, which nobody could scroll through. */
export const MOST_LISTED = 300;

interface SchoolSelectProps {
  label?: string;
  schools: string[];
  /** Empty for none. */
  value: string;
  /** What choosing none means. */
  none?: string;
  onChange(school: string): void;
}

export function SchoolSelect({
  label = "School",
  schools,
  value,
  none = "All schools",
  onChange,
}: SchoolSelectProps): VNode {
  const [search, setSearch] = useState("");
  const wanted = folded(search.trim());
  const found = wanted ? schools.filter((name) => folded(name).includes(wanted)) : schools;
  const listed = found.slice(0, MOST_LISTED);
  const names = value === "" || listed.includes(value) ? listed : [value, ...listed];
  return (
    <>
      {schools.length > MOST_LISTED && (
        <TextField label="Find a school" value={search} onChange={setSearch} />
      )}
      <Select
        label={
          found.length > MOST_LISTED ? `${label} (first ${MOST_LISTED} of ${count(found.length)})` : label
        }
        value={value}
        choices={[["", none], ...names.map((name): Choice => [name, name])]}
        onChange={onChange}
      />
    </>
  );
}
