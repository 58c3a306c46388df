// A small made-up district that has every kind of child: tested, new, screened, on the alternate test, and gone.
import { file } from "../io/helpers.ts";
import { CURRENT, TESTS } from "./rosters.ts";

export const SCREENER = file(
  [
    "Unique DRC ID,Registration Window,District Name,District Number,School Name,School Number,Student Last Name,Student First Name,Student Middle Initial,Date Of Birth,State Student ID,Grade,Grade Cluster Administered,Started,Completed,Listening Proficiency Level,Reading Proficiency Level,Speaking Proficiency Level,Writing Proficiency Level,Oral Language Proficiency Level,Literacy Proficiency Level,Overall Proficiency Level",
    "1,2025-26,Town,1,Alder,1,Nuevo,Nia,,1/1/2017,8000001,03,2-3,9/4/2025 1:00:00 PM CDT,9/4/2025 2:24:29 PM CDT,3.0,1.5,2.0,1.0,2.5,1.0,1.5",
    "2,2025-26,Town,1,Alder,1,Kinder,Kai,,1/1/2020,8000002,00,K,5/4/2025 1:00:00 PM CDT,5/4/2025 2:24:29 PM CDT,2.0,NA,1.0,NA,1.5,NA,NA",
    "3,2025-26,Town,1,Alder,1,Fluent,Flo,,1/1/2017,8000009,03,2-3,9/4/2025 1:00:00 PM CDT,9/4/2025 2:24:29 PM CDT,6.0,6.0,5.0,5.0,5.5,5.5,5.5",
    "4,2022-23,Town,1,Birch,2,Fam01,Kid01,,1/1/2016,7100002,01,1,9/14/2022 1:00:00 PM CDT,9/14/2022 2:00:00 PM CDT,2.0,1.0,2.0,1.0,2.0,1.0,1.5",
  ],
  "screener.csv",
);

export const ALTERNATE = file(
  [
    "State Student ID,Student Last Name,Student First Name,School Name,Grade,Native Language,Date First Enrolled US School,Cue A Number Correct - Listening,Test Completion Date,Scale Score - Overall,Proficiency Level - Overall,Proficiency Level - Listening,Proficiency Level - Speaking,Proficiency Level - Reading,Proficiency Level - Writing",
    "8000003,Alto,Ali,Birch,03,Spanish,08/20/2019,1,02/15/2023,921,A2,A3,A2,A2,A1",
    "8000003,Alto,Ali,Birch,04,Spanish,08/20/2019,1,02/15/2024,928,2,3,2,2,1",
    "8000003,Alto,Ali,Birch,05,Spanish,08/20/2019,1,02/15/2025,934,3,4,3,2,2",
    "8000008,Gone,Gus,Birch,05,Spanish,08/20/2019,1,02/15/2023,934,P1,P1,P1,P1,P1",
  ],
  "alternate.csv",
);

export const ROSTER = file(
  [
    "State Student ID,Name,School,Grade,Teacher,Enrollment Status,EL Exit Date",
    ...CURRENT.map(
      ({ id, school, grade, teacher, at }) =>
        `${id},Kid ${at},${school},${grade},${teacher},${["Withdrawn", "Graduated"][at - 38] ?? "Active"},${at === 37 ? "6/1/2021" : ""}`,
    ),
    "8000001,Nia,Alder,3,Ms New,Active,",
    "8000002,Kai,Alder,K,Ms New,Active,",
    "8000003,Ali,Birch,6,Ms New,Active,",
    "8000004,Tam,Birch,4,Ms New,Active,",
  ],
  "roster.csv",
);

export const DISTRICT = [TESTS, SCREENER, ALTERNATE];
