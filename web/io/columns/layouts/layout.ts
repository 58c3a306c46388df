import type { FixedWidth } from "../../formats/fixed-width.ts";
import type { Rule } from "../account.ts";
import type { Role } from "../columns.ts";

/** A row is left out where its cell under `header` matches. */
export interface Mark {
  header: string;
  when: RegExp;
  rule: Rule;
  /** Only if the student has another row in that year, which is not marked. */
  givesWay?: boolean;
}

/** A vendor's export. Headers are patterns: case and punctuation are ignored, and `*` stands for any text. */
export interface Layout {
  name: string;
  /** The id of its definition. */
  test: string;
  /** A file that has all of these has this layout, unless an earlier layout claims it. `|` parts alternatives. */
  signature: string[];
  /** Of several headers, each row uses the first that it fills. An empty list stops a guess. */
  columns: Partial<Record<Role | "state" | "school_code", string[]>>;
  /** It holds no annual test, so every row is set aside. */
  leaveOut?: "screener" | "alternate";
  /** The name of the test that it then holds. */
  holds?: string;
  /** Beside those that hold in any file. */
  marks?: Mark[];
  /**
   * Where the role's cell, or else that under one of `headers`, matches the regular expression, the role holds what it
   * `means`. The first that matches counts. `#` stands for each domain.
   */
  meanings?: { role: string; headers?: string[]; when: string; means: string }[];
  /** For an export that has no header. Its fields are given headers, and are then read like any other. */
  fixedWidth?: FixedWidth;
  /** What grade 00 means. */
  gradeZero?: "kindergarten" | "pre-kindergarten";
  /** The status column's header names the test and the grade. */
  titledByStatus?: boolean;
  /** The same headers with these endings hold the results of one year earlier, two years earlier and so on. */
  priorYears?: string[];
  /** Each row's `label` columns say which domain each numbered subtest is. `#` stands for the number. */
  subtests?: { label: string; score: string; error: string; level: string };
}
