// The headers that are taken for each of a roster's roles, best first, before those of `USUAL_HEADERS`.

const LEARNER = ["el", "ell", "ml", "mll", "lep", "esl", "esol", "eld", "enl", "eb", "english learner"];
const ofLearners = (...headers: string[]): string[] =>
  headers.flatMap((header) => LEARNER.map((learner) => header.replace("#", learner)));

export const EITHER_KIND_OF_DATE = {
  entry: ["entry date", "entry year", "entry"],
  exit_date: ["exit date", "exit year", "date exited"],
};

export const ROSTER_HEADERS = {
  student: [],
  name: ["name", "student name", "full name", "lastfirst", "family name", "legal last name"],
  first_name: ["given name", "legal first name"],
  school: [
    "school",
    "school name",
    "enrolled school",
    "current school",
    "campus name",
    "site",
    "school number",
  ],
  grade: ["grade", "current grade", "grade level code"],
  year: [],
  entry: [
    ...ofLearners(
      "# entry date",
      "# start date",
      "# program start date",
      "# identified date",
      "# identification date",
      "date entered #",
    ),
    "date identified",
    "identified date",
  ],
  exit_date: [
    ...ofLearners("# exit date", "# end date", "# program exit date", "# transition date", "date exited #"),
    "reclassification date",
    "redesignation date",
    "rfep date",
    "date reclassified",
  ],
  exited: ["rfep", ...ofLearners("former #")],
  school_entry: [
    "school entry date",
    "school start date",
    "enrollment date",
    "enroll date",
    "date enrolled",
    "enrollment start date",
    "enter date",
    "start date",
  ],
  school_exit: [
    "school exit date",
    "school end date",
    "enrollment end date",
    "enrollment exit date",
    "withdrawal date",
    "withdraw date",
    "withdrawn date",
    "date withdrawn",
    "leave date",
    "date left",
    "drop date",
    "end date",
  ],
  learner_status: [
    ...ofLearners(
      "# status",
      "# status code",
      "# program status",
      "#",
      "is #",
      "# flag",
      "# indicator",
      "current #",
    ),
    "english language learner",
    "emergent bilingual",
    "limited english proficiency",
    "elas",
    "language fluency",
    "language status",
  ],
  learner_status_date: [
    ...ofLearners("# status date", "# status start date"),
    "elas date",
    "elas start date",
  ],
  enrollment_status: [
    "enrollment status",
    "enroll status",
    "active",
    "is active",
    "active status",
    "enrolled",
    "currently enrolled",
    "withdrawn",
    "inactive",
  ],
  status: ["status", "student status", "program status"],
  role: ["role", "user role", "user type", "person type"],
} satisfies Record<string, string[]>;
