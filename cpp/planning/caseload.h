#pragma once

// The English learners to be tested in coming springs: a cohort-component projection.

#include <optional>
#include <vector>

#include "numerics/summaries.h"
#include "planning/turnover.h"

namespace exitcast {

inline constexpr int kCaseloadSprings = 3;

// An entry per student who was tested in the newest spring, or who awaits its results.
struct NewestTests {
  VectorXi school;
  VectorXi grade;
  VectorXi level;
  // 1 where the test is that of the spring before.
  VectorXi awaiting;
  // 1 where it is the student's first.
  VectorXi first;
  // The chance of exit, if they stay: by that test, and by each of the next kCaseloadSprings. Missing where there
  // is no forecast, and then the grade's past rate stands in.
  RowMatrix exitBy;
  // By school: 1 where the newest spring's results, and so its arrivals, are not in.
  VectorXi awaitingSchools;
  // The SD of a year's exits as a share of them, from what is uncertain for all students at once.
  double exitsSd = 0;
};

// Who is enrolled for the first coming spring.
struct CaseloadRoster {
  // For each of the newest tests: where that student is now, or kNowhere.
  VectorXi school;
  VectorXi grade;
  // For those who have none of them.
  VectorXi newSchool;
  VectorXi newGrade;
};

// Each has a row per school, and a column per grade or level.
struct CaseloadCells {
  // Today's students who would be there if nobody exited or left, and those expected to be.
  RowMatrix heading;
  RowMatrix continuing;
  // Those who arrive between now and then, and remain.
  RowMatrix arrived;
  // From chance alone.
  RowMatrix variance;
};

struct CaseloadSpring {
  // Those tested the spring before, less the next three, plus arrivals, are the total.
  double before = 0;
  double exits = 0;
  double graduates = 0;
  double leavers = 0;
  double arrivals = 0;
  Range total;
  CaseloadCells byGrade;
  // The level that they begin the year with.
  CaseloadCells byLevel;
};

// With a roster, its year has its students where it places them. As many more leave and arrive as make a usual year.
std::vector<CaseloadSpring> projectCaseload(const NewestTests& newest, const std::optional<CaseloadRoster>& roster,
                                            const Turnover& turnover, int lastGrade);

}  // namespace exitcast
