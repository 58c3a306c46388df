#pragma once

// Who leaves, who arrives, and where students go next, learned from pairs of springs in a row.

#include <optional>
#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

inline constexpr int kGrades = 13;
// Whole levels, after 0 for none.
inline constexpr int kCaseloadLevels = 7;
inline constexpr int kNowhere = -1;

// An entry per test. `pair` counts the pairs of springs from 0.
struct Sittings {
  VectorXi pair;
  VectorXi school;
  VectorXi grade;
  VectorXi level;
  VectorXi exited;
};

struct PastSprings {
  // With none, `arrivals` only shows where students tend to arrive.
  Index pairs = 0;
  // Everyone in the first spring of a pair, and where they were in the second, or kNowhere.
  Sittings tested;
  VectorXi nextSchool;
  VectorXi nextLevel;
  // Those in the second spring who were not due back from the first.
  Sittings arrivals;
};

struct Schools {
  // A row per school and a column per grade: 1 where it has that grade now. The last school stands for none.
  RowMatrix teaches;
  // Nobody is due back after it.
  int lastGrade = 0;
};

// The user's, in place of what is learned.
struct TurnoverChoices {
  std::optional<double> leaving;
  std::optional<double> arrivals;
  // By school: where those go whose next grade it lacks, or kNowhere.
  VectorXi nextSchool;
};

struct Move {
  int school = 0;
  double share = 0;
};

struct Turnover {
  // Of those due back, the share who are not tested the next spring.
  double leaving = 0;
  VectorXd leavingByGrade;
  // A year's, by school and grade.
  RowMatrix arrivals;
  // How far a coming year may stray: in the share who leave, and as a share of arrivals.
  double leavingSd = 0;
  double arrivalsSd = 0;
  // By grade, the share who exited: of all tests, and of arrivals' first.
  VectorXd exiting;
  VectorXd exitingAtOnce;
  // From each school and grade, at school * kGrades + grade. Each list's shares add up to 1.
  std::vector<std::vector<Move>> moves;
  // A row for each level, and a column for the next test's, among those who do not exit.
  MatrixXd levelSteps;
};

Turnover learnTurnover(const PastSprings& past, const Schools& schools, const TurnoverChoices& choices);

// A group's rate, drawn towards `usual` where the group is small.
double shrunkRate(double events, double trials, double usual);

}  // namespace exitcast
