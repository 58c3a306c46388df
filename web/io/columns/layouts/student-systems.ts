// To read another student system's roster, add an entry here and its header row to the roster tests.

import type { Role } from "../columns.ts";

/** What a cell of a status column can say of a person. */
export type Status =
  | "enrolled"
  | "left"
  | "graduated"
  | "english-learner"
  | "exited"
  /** Has yet to be screened. */
  | "pending";

/** From a key to the values beside it, in whichever table has all these headers. */
export interface Link {
  key: string;
  /** Each is a value of its own, or in the last link of a chain a part of one name. */
  values: string[];
  /** Only rows with this cell count. */
  where?: [header: string, cell: string];
  /** Further headers that tell the table from others. */
  beside?: string[];
}

/** A student system's export. Headers are patterns, as in a `Layout`. Any that it does not name are guessed. */
export interface StudentSystem {
  name: string;
  /** A file that has all the headers of one of these is its roster. */
  signatures: string[][];
  /** Best first. An empty list stops a guess. */
  columns: Partial<Record<Role | "role", string[]>>;
  /** The meanings of its codes in `enrollment_status`. */
  codes?: Record<string, Status>;
  /** A column that names the teacher where no other does. */
  teacher?: string;
  /** A column that packs several ids into a cell, as `{state:71},{local:5}`. */
  packedIds?: string;
  /** The other tables that come with it, each by some of its headers. */
  companions?: string[][];
  /** What those tables add, by a chain of links from one of the roster's columns. */
  lookups?: { gives: "school" | "teacher" | "role"; from: string[]; links: Link[] }[];
}

export const STUDENT_SYSTEMS: StudentSystem[] = [
  {
    name: "OneRoster users",
    signatures: [["sourcedId", "givenName", "familyName"]],
    columns: {
      student: ["identifier", "sourcedId"],
      school: ["orgSourcedIds", "primaryOrgSourcedId"],
      grade: ["grades"],
      enrollment_status: ["status"],
    },
    packedIds: "userIds",
    companions: [
      ["sourcedId", "dateLastModified"],
      ["propertyName", "value"],
    ],
    lookups: [
      {
        gives: "school",
        from: ["orgSourcedIds", "primaryOrgSourcedId"],
        links: [{ key: "sourcedId", values: ["name"], where: ["type", "school"] }],
      },
      // From version 1.2, roles are in a table of their own.
      {
        gives: "role",
        from: ["sourcedId"],
        links: [{ key: "userSourcedId", values: ["role"], beside: ["roleType"] }],
      },
      {
        gives: "teacher",
        from: ["sourcedId"],
        links: [
          { key: "userSourcedId", values: ["classSourcedId"], where: ["role", "student"] },
          { key: "classSourcedId", values: ["userSourcedId"], where: ["role", "teacher"] },
          { key: "sourcedId", values: ["familyName", "givenName"] },
        ],
      },
    ],
  },
  {
    name: "Clever students",
    signatures: [["School_id", "Student_id", "Student_number", "Last_name", "First_name"]],
    columns: { student: ["State_id", "Student_number", "Student_id"] },
    companions: [
      ["School_id", "School_name", "School_number"],
      ["School_id", "Teacher_id", "Teacher_number"],
      ["School_id", "Section_id"],
      ["School_id", "Staff_id"],
    ],
    lookups: [
      { gives: "school", from: ["School_id"], links: [{ key: "School_id", values: ["School_name"] }] },
      {
        gives: "teacher",
        from: ["Student_id"],
        links: [
          { key: "Student_id", values: ["Section_id"] },
          { key: "Section_id", values: ["Teacher_id", "Teacher_2_id", "Teacher_3_id"] },
          { key: "Teacher_id", values: ["Last_name", "First_name"] },
        ],
      },
    ],
  },
  {
    name: "PowerSchool students",
    signatures: [
      ["Enroll_Status"],
      ["Student_Number", "LastFirst"],
      ["Student_Number", "SchoolID", "Grade_Level"],
    ],
    columns: {
      student: ["State_StudentNumber", "Student_Number"],
      school_entry: ["EntryDate"],
      school_exit: ["ExitDate"],
    },
    codes: { "-1": "enrolled", 0: "enrolled", 1: "left", 2: "left", 3: "graduated", 4: "left" },
    teacher: "Home_Room",
  },
  {
    name: "CALPADS extract",
    signatures: [
      ["SSID", "English*Acquisition Status*"],
      ["SSID", "School Of Attendance", "Reporting LEA"],
    ],
    columns: {
      student: ["SSID"],
      name: ["Student Legal Last Name"],
      first_name: ["Student Legal First Name"],
      school: ["School Name", "School Of Attendance"],
      year: ["Academic Year ID"],
      learner_status: ["English*Acquisition Status Code", "English*Acquisition Status"],
      learner_status_date: ["English*Acquisition Status Start Date"],
      school_entry: ["Enrollment*Start Date"],
      school_exit: ["Enrollment*Exit Date"],
      // Its code tells a primary enrollment from a secondary one, not who has left.
      enrollment_status: [],
    },
  },
  {
    name: "Aspen students",
    signatures: [["state_id", "local_id", "school_local_id"]],
    columns: {
      student: ["state_id", "local_id"],
      school: ["school_local_id"],
      learner_status: ["limited_english_proficiency"],
      entry: ["ell_entry_date"],
      exit_date: ["ell_transition_date"],
    },
  },
];
