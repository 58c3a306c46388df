#pragma once

#include <cstdint>

#include "landmark/combined_model.h"
#include "srem/predict/forecast_summary.h"
#include "srem/predict/trajectory.h"

namespace exitcast {

// How far a forecast goes. Each takes in those before it, and several times their work.
enum class Detail : std::uint8_t {
  // Only the figures of the first spring's test.
  kNextTest,
  // Chances whose ranges have no width, and no totals.
  kChances,
  kRanges
};

// A student's result depends on that student's rows and the model alone, and nothing in it is random.
Forecast forecastCombined(const Histories& histories, const CombinedModel& model, const PredictionRequests& requests,
                          const Eigen::MatrixXi& groups, Detail detail = Detail::kRanges,
                          const Progress& progress = ignoreProgress);

// `occasions` are the student's tests, and then the coming springs.
Trajectory traceCombined(const Histories& histories, const CombinedModel& model, Index student,
                         const Occasions& occasions);

}  // namespace exitcast
