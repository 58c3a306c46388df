#pragma once

#include <vector>

#include "numerics/progress.h"
#include "numerics/summaries.h"
#include "srem/fit/posterior.h"

namespace exitcast {

// How many springs ahead groups are added up.
inline constexpr Index kPlanningSprings = 3;

struct ForecastOptions {
  // How unusual each coming year is, in log odds: a row per year ahead, a column per draw. It widens ranges
  // and leaves estimates alone. Empty for none.
  MatrixXd yearShifts;
  // Groups whose exits are added up: a column per request, a row per way of grouping.
  Eigen::MatrixXi groups;
  Progress progress = ignoreProgress;
  // With several scores, turn this off where only means over many students are wanted. It is several times quicker.
  bool precise = true;
};

struct Forecast {
  // Per spring: the chance of exit by then, for a student who has not exited and stays enrolled.
  std::vector<Range> exitBy;
  // Per spring: the chance of a test that meets the exit rule by then. Missing where that is not worked out.
  VectorXd meetsRuleBy;
  // With several scores, a row per request about its first spring: see NextTest.
  RowMatrix expectedScores;
  RowMatrix conditionChances;
  // Every group in the first spring, then in the second, and so on: how many exit in it, and how many are still
  // classified after it, among those whose request reaches it. The ranges also cover chance.
  std::vector<Range> groupExits;
  std::vector<Range> groupRemaining;
};

// Integrates over each student's effects and future scores, for every draw of the parameters.
Forecast forecast(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests,
                  const ForecastOptions& options = {});

}  // namespace exitcast
