#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// The log odds that a test after kindergarten is the student's first as an English learner. Where the files begin,
// nothing else tells a newcomer from a student with years behind them.
struct NewcomerOdds {
  double intercept = 0;
  // Per SD of the grade's scores, from their median.
  double byScore = 0;
  double byGrade = 0;
};

// An entry per test.
struct PlacedTests {
  VectorXd score;
  VectorXi grade;
};

// `isFirst` is 1 or 0.
NewcomerOdds fitNewcomerOdds(const PlacedTests& tests, const VectorXi& isFirst);

// Students' first tests. The flags are 1 or 0.
struct FirstTests {
  PlacedTests tests;
  // It is later than where the district's files began, as in a class's files. Those may begin there because the student
  // did.
  VectorXi ofClass;
  VectorXi isOnlyTest;
};

VectorXd newcomerChances(const NewcomerOdds& odds, const FirstTests& firsts);

}  // namespace exitcast
