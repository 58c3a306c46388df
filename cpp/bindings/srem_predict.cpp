#include "bindings/srem_values.h"
#include "evaluation/roc.h"
#include "srem/predict/fitted_hazards.h"
#include "srem/predict/forecast.h"
#include "srem/predict/hazard_by_group.h"
#include "srem/predict/trajectory.h"

namespace exitcast::js {
namespace {

struct ForecastInput {
  Cohort cohort;
  Posterior posterior;
  PredictionRequests requests;
  std::optional<MatrixXd> yearShifts;
  // A row per request, and a column per way of grouping.
  std::optional<IntMatrix> groups;
  std::optional<bool> roughly;
  Progress progress;
};

Forecast forecastExits(const ForecastInput& input) {
  ForecastOptions options;
  if (input.yearShifts) options.yearShifts = *input.yearShifts;
  if (input.groups) options.groups = input.groups->transpose();
  options.progress = input.progress;
  options.precise = !input.roughly.value_or(false);
  return forecast(input.cohort, input.posterior, input.requests, options);
}

struct TrajectoryInput {
  Cohort cohort;
  Posterior posterior;
  Index student = 0;
  Occasions occasions;
};

Trajectory traceStudent(const TrajectoryInput& input) {
  return trajectory(input.cohort, input.posterior, input.student, input.occasions);
}

struct InSampleInput {
  Cohort cohort;
  Posterior posterior;
  std::uint64_t seed = 0;
  Progress progress;
};

struct InSampleFit {
  Discrimination discrimination;
  Discrimination sd;
};

InSampleFit inSample(const InSampleInput& input) {
  const FittedHazards fitted = fittedHazards(input.cohort, input.posterior, input.seed, input.progress);
  const DiscriminationOverDraws figures = discriminateOverDraws(fitted.hazards, input.cohort.exited(fitted.rows));
  return {.discrimination = figures.mean, .sd = figures.sd};
}

struct HazardByGroupInput {
  Cohort cohort;
  Posterior posterior;
  VectorXi group;
  Index groups = 0;
  Progress progress;
};

std::vector<Range> meanHazards(const HazardByGroupInput& input) {
  return hazardByGroup(input.cohort, input.posterior, input.group, input.groups, input.progress);
}

}  // namespace

EMSCRIPTEN_BINDINGS(srem_predict) {
  expose("forecast", &forecastExits);
  expose("trajectory", &traceStudent);
  expose("inSample", &inSample);
  expose("hazardByGroup", &meanHazards);
}

}  // namespace exitcast::js
