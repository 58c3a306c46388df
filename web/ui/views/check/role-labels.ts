import { capitalised } from "../../../base/wording.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import type { Role } from "../../../io/columns/columns.ts";

export interface RoleLabel {
  label: string;
  /** What happens when there is no such column. A role that lacks this is required. */
  without?: string;
  /** Folded away at first. */
  detail?: boolean;
}

const detail = (label: string, without = "Not used."): RoleLabel => ({ label, without, detail: true });

const BY_DOMAIN = Object.fromEntries(
  DOMAINS.flatMap((domain) => [
    [domain, { label: `${capitalised(domain)} score` }],
    [`${domain}_se`, detail(`${capitalised(domain)} standard error`)],
    [`${domain}_level`, detail(`${capitalised(domain)} level`, "Worked out from the cut scores.")],
  ]),
) as Record<Extract<Role, `${(typeof DOMAINS)[number]}${string}`>, RoleLabel>;

export const ROLE_LABELS: Record<Role, RoleLabel> = {
  ...BY_DOMAIN,
  literacy: detail("Literacy score"),
  literacy_level: detail("Literacy level"),
  oral: detail("Oral language score"),
  oral_level: detail("Oral language level"),
  written: detail("Written language score"),
  written_level: detail("Written language level"),
  student: { label: "Student ID" },
  name: { label: "Name", without: "Students are shown by ID." },
  first_name: detail("First name", "Needed only beside a last name."),
  school: { label: "School", without: "Schools are not told apart." },
  year: {
    label: "Year of the spring test",
    without: "From the date or the file's name, or else each grade counts as one year.",
  },
  date: { label: "Date of the test", without: "Needed only without a year." },
  grade: { label: "Grade" },
  test: detail("Name of the test", "Every row is taken as an annual test."),
  score: { label: "Score" },
  score_se: detail("Standard error"),
  level: detail("Overall level", "Cut scores cannot be checked against the file."),
  score2: detail("Score on a second test", "Exit needs one test."),
  score2_se: detail("Second test's standard error"),
  status: detail("Proficiency status", "Worked out from the scores."),
  exited: {
    label: "Exited that spring",
    without: "Exit is worked out from dates or cut scores, if there are any.",
  },
  entry: detail("Date of entry as an English learner", "Years count from the first test."),
  exit_date: detail("Date of exit from English learner status"),
  school_entry: detail("Date of starting at the school"),
  school_exit: detail("Date of leaving the school"),
  enrollment_status: detail("Enrolled or withdrawn"),
  learner_status: detail("English learner status"),
  learner_status_date: detail("Date of that status"),
};
