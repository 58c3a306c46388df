#pragma once

#include "numerics/progress.h"
#include "srem/fit/posterior.h"
#include "srem/predict/forecast_summary.h"

namespace exitcast {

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

// Integrates over each student's effects and future scores, for every draw of the parameters.
Forecast forecast(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests,
                  const ForecastOptions& options = {});

}  // namespace exitcast
