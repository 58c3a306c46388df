#include "srem/predict/forecast.h"

#include <gtest/gtest.h>

#include "srem/fixtures.h"
#include "srem/model/link.h"
#include "srem/predict/trajectory.h"

namespace exitcast::testing {
namespace {

constexpr Shared kBoth = Shared::kInterceptAndSlope;

// One student with two tests, under known parameters, and the three springs after them.
struct Scene {
  Cohort cohort;
  Posterior posterior;
  PredictionRequests requests;

  explicit Scene(const Model& model) {
    cohort = {.firstRow = VectorXi{{0, 2}},
              .school = VectorXi{{0}},
              .occasions = studyOccasions(VectorXi{{0, 1}}),
              .scores = RowMatrix{{61.5}, {64.2}},
              .exited = VectorXi{{0, kUnknownOutcome}}};
    const Layout layout(cohort, model);
    posterior = {.model = model,
                 .scoreCentre = 65,

                 .parameters = plausiblePoint(layout, 1),
                 .schoolEffects = Eigen::Vector3d(0.3, -0.2, model.hazard ? 0.4 : 0)};
    posterior.parameters.middleRows(layout.scoreTerm.start, layout.scoreTerm.size)
        .setConstant(model.scoreTerm == ScoreTerm::kMetRule ? 4 : 0.8);
    requests = {.student = VectorXi{{0}},
                .historyEnd = VectorXi{{2}},
                .firstSpring = VectorXi{{0, 3}},
                .springs = studyOccasions(VectorXi{{2, 3, 4}})};
  }

  [[nodiscard]] double hazard(const Parameters<double>& parameters, int time, double score, double latent) const {
    const Model& model = posterior.model;
    const double met = score >= studyCuts()[time] ? 1 : 0;
    if (!model.hazard) return met;
    const std::array terms{0.0, cohort.scores(0, 0) - 65, met, score - 65};
    return exitChance(
        model.link, parameters.hazard[time] + parameters.scoreTerm * terms[static_cast<int>(model.scoreTerm)] + latent);
  }

  // Draws students from the model, weighs each by how well it matches the history, and plays out its future.
  // Gives the chance of exit by each spring, then the mean of the curve in the last one.
  [[nodiscard]] Eigen::Vector4d simulate() const {
    const Parameters<double> parameters = Layout(cohort, posterior.model).unpack<double>(posterior.parameters);
    const double noise = parameters.residualFactor(0, 0);
    Random random(2);
    Eigen::Vector4d sums = Eigen::Vector4d::Zero();
    double total = 0;
    for (int draw = 0; draw < 150'000; ++draw) {
      const Eigen::Vector2d own = parameters.studentFactor * random.normals(2);
      const Eigen::Vector2d line = parameters.growth + own + posterior.schoolEffects.topRows(2);
      const double latent = parameters.link.dot(own) + posterior.schoolEffects(2, 0);
      double weight = 1;
      for (int time = 0; time < 2; ++time) {
        const double score = cohort.scores(time, 0);
        weight *=
            normalDensity((score - line[0] - line[1] * time) / noise) * (1 - hazard(parameters, time, score, latent));
      }
      double surviving = 1;
      for (int time = 2; time < 5; ++time) {
        surviving *= 1 - hazard(parameters, time, line[0] + line[1] * time + noise * random.normal(), latent);
        sums[time - 2] += weight * (1 - surviving);
      }
      sums[3] += weight * (line[0] + 4 * line[1]);
      total += weight;
    }
    return sums / total;
  }
};

// The simulation's standard error is under .002.
TEST(Forecast, AgreesWithSimulationFromTheModel) {
  for (const Model& model : {Model{}, Model{.scoreTerm = ScoreTerm::kFirstScore}, Model{.shared = kBoth},
                             Model{.scoreTerm = ScoreTerm::kMetRule, .shared = kBoth},
                             Model{.scoreTerm = ScoreTerm::kScore, .shared = kBoth},
                             Model{.link = Link::kCloglog, .shared = kBoth}, Model{.hazard = false}}) {
    const Scene scene(model);
    const Eigen::Vector4d expected = scene.simulate();
    const Forecast result = forecast(scene.cohort, scene.posterior, scene.requests);
    for (int year = 0; year < 3; ++year) EXPECT_NEAR(result.exitBy[year].estimate, expected[year], 0.006);
    EXPECT_NEAR(trajectory(scene.cohort, scene.posterior, 0, scene.requests.springs).curve[2].estimate, expected[3],
                0.03);
  }
}

TEST(Forecast, IgnoresRowsAfterTheHistory) {
  Scene scene({.scoreTerm = ScoreTerm::kScore, .shared = kBoth});
  scene.requests.historyEnd[0] = 1;
  const double before = forecast(scene.cohort, scene.posterior, scene.requests).exitBy[0].estimate;
  scene.cohort.scores(1, 0) = 80;
  scene.cohort.exited[1] = 1;
  EXPECT_EQ(forecast(scene.cohort, scene.posterior, scene.requests).exitBy[0].estimate, before);
}

TEST(Forecast, YearShiftsWidenTheRangeAndLeaveTheEstimate) {
  Scene scene({.shared = kBoth});
  scene.posterior.parameters = scene.posterior.parameters.replicate(1, 20).eval();
  scene.posterior.schoolEffects = scene.posterior.schoolEffects.replicate(1, 20).eval();
  const Range plain = forecast(scene.cohort, scene.posterior, scene.requests).exitBy[0];
  const Range shifted = forecast(scene.cohort, scene.posterior, scene.requests,
                                 {.yearShifts = Eigen::RowVector2d(-1, 1).replicate(3, 10), .groups = {}})
                            .exitBy[0];
  EXPECT_EQ(shifted.estimate, plain.estimate);
  EXPECT_NEAR(plain.high, plain.low, 1e-12);
  EXPECT_NEAR(shifted.low, logistic(logit(plain.estimate) - 1), 1e-9);
  EXPECT_NEAR(shifted.high, logistic(logit(plain.estimate) + 1), 1e-9);
}

TEST(Forecast, GroupRangesCoverChance) {
  Scene scene({.shared = kBoth});
  constexpr int kStudents = 400;
  scene.requests = {.student = VectorXi::Zero(kStudents),
                    .historyEnd = VectorXi::Constant(kStudents, 2),
                    .firstSpring = VectorXi::LinSpaced(kStudents + 1, 0, kStudents),
                    .springs = studyOccasions(VectorXi::Constant(kStudents, 3))};
  const Forecast result = forecast(scene.cohort, scene.posterior, scene.requests,
                                   {.yearShifts = {}, .groups = Eigen::MatrixXi::Zero(1, kStudents)});
  const double p = result.exitBy[0].estimate;
  EXPECT_NEAR(result.groupExits[0].estimate, kStudents * p, 1e-9);
  // The 90th percentile of a binomial, by its normal approximation.
  EXPECT_NEAR(result.groupExits[0].high, kStudents * p + 1.28155 * std::sqrt(kStudents * p * (1 - p)), 1e-3);
}

TEST(Forecast, GroupsAreAddedUpForEachSpring) {
  const Scene scene({.shared = kBoth});
  const Forecast result = forecast(scene.cohort, scene.posterior, scene.requests,
                                   {.yearShifts = {}, .groups = Eigen::MatrixXi::Zero(1, 1)});
  double before = 0;
  for (Index year = 0; year < kPlanningSprings; ++year) {
    const double by = result.exitBy.at(year).estimate;
    EXPECT_NEAR(result.groupExits.at(year).estimate, by - before, 1e-12);
    EXPECT_NEAR(result.groupRemaining.at(year).estimate, 1 - by, 1e-12);
    before = by;
  }
}

}  // namespace
}  // namespace exitcast::testing
