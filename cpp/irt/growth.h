#pragma once

#include "irt/scoring.h"
#include "numerics/summaries.h"

namespace exitcast::irt {

// True achievement on several occasions, the last being the current one: its distribution, and each student's.
struct Achievement {
  VectorXd means;
  MatrixXd covariance;
  Abilities students;
};

// On 0 to 100, and missing for a student who is not scored.
struct GrowthPercentiles {
  // The posterior mean, and the middle 80% of the posterior.
  std::vector<Range> percentiles;
  VectorXd errors;
  // Of true current achievement with its best prediction from the true prior ones.
  double correlation = kMissing;
};

// A student's true percentile is the rank of current achievement among students with the same true prior ones.
GrowthPercentiles growthPercentiles(const Achievement& achievement);

// One minus the mean error variance over the variance of true percentiles. Missing errors are skipped.
double percentileReliability(const VectorXd& errors);

struct GroupMean {
  Index students = 0;
  double mean = kMissing;
  // From the spread of the group's percentiles, so it covers both measurement and who happens to be in the group.
  double error = kMissing;
};

// A negative group is none.
std::vector<GroupMean> groupMeans(const VectorXd& percentiles, const VectorXi& group, Index groups);

struct TestingPlan {
  double testReliability = 0.9;
  // Of true scores a year apart.
  double correlation = 0.8;
  int priorYears = 1;
  // Whether k years apart it is the k-th power of that, or stays the same.
  bool fading = true;
};

// The reliability that percentiles would have, with normal measurement error.
double plannedReliability(const TestingPlan& plan);

}  // namespace exitcast::irt
