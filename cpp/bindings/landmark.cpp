#include "bindings/srem_values.h"
#include "landmark/combined_forecast.h"
#include "landmark/grade_norms.h"
#include "landmark/newcomers.h"
#include "landmark/odd_years.h"
#include "numerics/positive_definite.h"

namespace exitcast::js {

template <>
inline constexpr std::array kNames<Detail>{"nextTest", "chances", "ranges"};

namespace {

struct GradeNormsInput {
  VectorXd scores;
  VectorXi grade;
  Index grades = 0;
};

std::vector<std::optional<GradeNorm>> gradeNorms(const GradeNormsInput& input) {
  return findGradeNorms(input.scores, input.grade, input.grades);
}

struct NewcomerFitInput {
  PlacedTests tests;
  VectorXi isFirst;
};

NewcomerOdds fitNewcomers(const NewcomerFitInput& input) { return fitNewcomerOdds(input.tests, input.isFirst); }

struct NewcomersInput {
  NewcomerOdds odds;
  FirstTests firsts;
};

VectorXd newcomers(const NewcomersInput& input) { return newcomerChances(input.odds, input.firsts); }

struct TrainInput {
  Cohort fitted;
  Histories histories;
  Model model;
  Approximation fit;
  // A row per draw of MCMC, whose mean and covariance then take the place of `fit`.
  std::optional<RowMatrix> sample;
  // Of an estimated link between scales that the scores passed through, in SDs of a grade's scores.
  double linkError = 0;
  Progress progress;
};

CombinedModel trainAtEstimates(const TrainInput& input) {
  if (!input.sample)
    return trainCombined(input.fitted, input.histories, input.model, input.fit.mode, input.fit.covariance,
                         input.progress);
  const VectorXd mean = input.sample->colwise().mean();
  const MatrixXd deviations = input.sample->transpose().colwise() - mean;
  return trainCombined(input.fitted, input.histories, input.model, mean,
                       timesTranspose(deviations) / static_cast<double>(deviations.cols()), input.progress);
}

CombinedModel train(const TrainInput& input) {
  CombinedModel model = trainAtEstimates(input);
  addLinkError(model, input.linkError);
  return model;
}

struct CombinedForecastInput {
  Histories histories;
  CombinedModel model;
  PredictionRequests requests;
  // A row per request, and a column per way of grouping.
  std::optional<IntMatrix> groups;
  std::optional<Detail> detail;
  Progress progress;
};

Forecast forecastExits(const CombinedForecastInput& input) {
  const Eigen::MatrixXi groups = input.groups.value_or(IntMatrix()).transpose();
  return forecastCombined(input.histories, input.model, input.requests, groups, input.detail.value_or(Detail::kRanges),
                          input.progress);
}

struct CombinedTrajectoryInput {
  Histories histories;
  CombinedModel model;
  Index student = 0;
  Occasions occasions;
};

Trajectory traceStudent(const CombinedTrajectoryInput& input) {
  return traceCombined(input.histories, input.model, input.student, input.occasions);
}

}  // namespace

EMSCRIPTEN_BINDINGS(landmark) {
  expose("findGradeNorms", &gradeNorms);
  expose("findOddYears", &findOddYears);
  expose("fitNewcomerOdds", &fitNewcomers);
  expose("newcomerChances", &newcomers);
  expose("trainCombined", &train);
  expose("forAverageYear", &forAverageYear);
  expose("forecastCombined", &forecastExits);
  expose("traceCombined", &traceStudent);
}

}  // namespace exitcast::js
