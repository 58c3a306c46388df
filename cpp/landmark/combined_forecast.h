#pragma once

#include "landmark/combined_model.h"
#include "srem/predict/forecast_summary.h"
#include "srem/predict/trajectory.h"

namespace exitcast {

// A student's result depends on that student's rows and the model alone, and nothing in it is random.
Forecast forecastCombined(const Histories& histories, const CombinedModel& model, const PredictionRequests& requests,
                          const Eigen::MatrixXi& groups, const Progress& progress = ignoreProgress);

// `occasions` are the student's tests, and then the coming springs.
Trajectory traceCombined(const Histories& histories, const CombinedModel& model, Index student,
                         const Occasions& occasions);

}  // namespace exitcast
