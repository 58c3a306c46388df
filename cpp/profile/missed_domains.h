#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// Tests whose overall score is a weighted mean of their domains. Any score may be missing.
struct DomainScores {
  // A row per test, and a column per domain.
  RowMatrix scores;
  VectorXi grade;
};

// How far each domain usually lies from the overall score.
struct DomainGaps {
  // A row per grade, and a column per domain.
  RowMatrix means;
  // Of one test's gap about its mean.
  double sd = 1;
};

// From the tests that have every score. Each grade's means are shrunk toward all grades', and those toward zero.
// `usualSd` is the SD where no test says otherwise. No mean describes under `smallestGroup` tests of one grade.
DomainGaps fitDomainGaps(const DomainScores& tests, const VectorXd& overall, Index grades, double usualSd,
                         int smallestGroup);

// An entry per test. Both are missing for one with under two domains.
struct OverallEstimates {
  VectorXd score;
  // The standard error with which it gives the score of the whole test.
  VectorXd error;
};

// The weighted mean of the domains that were taken, each less its usual gap.
OverallEstimates estimateOverall(const DomainScores& tests, const VectorXd& weights, const DomainGaps& gaps);

}  // namespace exitcast
