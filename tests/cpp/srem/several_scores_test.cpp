#include <gtest/gtest.h>

#include "numerics/positive_definite.h"
#include "srem/fit/laplace.h"
#include "srem/fixtures.h"
#include "srem/likelihood/outer_product.h"
#include "srem/model/exit_rule.h"
#include "srem/predict/forecast.h"
#include "srem/predict/trajectory.h"

namespace exitcast::testing {
namespace {

constexpr int kScores = 4;

// Four scores with known parameters and standard errors, counted from their cuts.
struct Truth {
  Cohort cohort;
  Model model;
  VectorXd point;
  Parameters<double> parameters;
  // Per student, the test after the last one in the cohort.
  RowMatrix nextScores;

  static Occasions occasionsAt(const VectorXi& period, Index conditions) {
    Occasions occasions = studyOccasions(period);
    occasions.cut.setZero(period.size(), conditions);
    return occasions;
  }

  // Everyone has `tests` tests and no exit.
  Truth(const Model& chosen, int students, int tests) : model(chosen), nextScores(students, kScores) {
    Random random(1);
    cohort.firstRow = tests * VectorXi::LinSpaced(students + 1, 0, students);
    cohort.schools = std::max(1, students / 30);
    cohort.school.resize(students);
    cohort.occasions = occasionsAt(VectorXi::LinSpaced(tests, 0, tests - 1).replicate(students, 1), kScores);
    cohort.scores.resize(students * tests, kScores);
    cohort.errors = RowMatrix::Constant(students * tests, kScores, 0.5);
    cohort.exited.setZero(students * tests);
    cohort.scoring = {.rule = RowMatrix::Identity(kScores, kScores),
                      .summary = VectorXd::Ones(kScores),
                      .typicalErrors = VectorXd::Constant(kScores, 0.5)};

    const Layout layout(cohort, model);
    point = 0.25 * random.normals(layout.size());
    point.head(layout.growth.size) += Eigen::Vector2d(-1.2, 0.9).replicate(kScores, 1);
    point.segment(layout.hazard.start, layout.hazard.size).array() -= 3;
    point.segment(layout.scoreTerm.start, layout.scoreTerm.size).array() += 4;
    point.segment(layout.residual.start, kScores).array() -= 0.5;
    point.segment(layout.student.start + kScores, kScores).array() -= 1;
    point.segment(layout.school.start, layout.school.size).array() -= 1.5;
    for (Index score = 1; score < kScores; ++score) {
      point[layout.residual.correlation(score, 0)] += 0.5;
      point[layout.student.correlation(score, 0)] += 0.9;
    }
    parameters = layout.unpack(point);

    const MatrixXd schools = parameters.schoolFactor * random.normals(9 * cohort.schools).reshaped(9, cohort.schools);
    for (int student = 0; student < students; ++student) {
      cohort.school[student] = random.below(cohort.schools);
      const VectorXd effects =
          parameters.studentFactor * random.normals(8) + schools.col(cohort.school[student]).head(8);
      for (int time = 0; time < tests; ++time) {
        cohort.scores.row(student * tests + time) = drawTest(effects, time, random);
        if (random.chance(0.05)) cohort.scores(student * tests + time, random.below(kScores)) = kMissing;
      }
      nextScores.row(student) = drawTest(effects, tests, random);
    }
  }

  [[nodiscard]] VectorXd curveAt(const VectorXd& effects, int time) const {
    return parameters.growth.transpose() * Eigen::Vector2d(1, time) + effects.head(kScores) +
           time * effects.tail(kScores);
  }

  VectorXd drawTest(const VectorXd& effects, int time, Random& random) const {
    const VectorXd residual = parameters.residualFactor * random.normals(kScores);
    return curveAt(effects, time) + residual + 0.5 * random.normals(kScores);
  }
};

TEST(SeveralScores, CovariancesAreRecoveredAndRangesCover) {
  const Truth truth({.hazard = false}, 1500, 4);
  const LaplaceFit fit = fitLaplace(truth.cohort, truth.model);
  ASSERT_EQ(fit.stop, FitStop::kConverged);
  const Layout layout(truth.cohort, truth.model);
  const Eigen::ArrayXd errors = fit.estimates - layout.natural(truth.point);
  const Eigen::ArrayXd z = (errors / fit.standardErrors.array()).head(layout.school.start);
  EXPECT_LT(z.abs().maxCoeff(), 3.5);
  // Standard errors that were too wide would pass the line above.
  EXPECT_NEAR(std::sqrt(z.square().mean()), 1, 0.3);
  EXPECT_LT(errors.segment(layout.residual.start, layout.school.start - layout.residual.start).abs().maxCoeff(), 0.15);

  const Posterior posterior = drawPosterior(truth.cohort, truth.model, fit.mode, fit.covariance, {.draws = 4});
  constexpr int kChecked = 400;
  double covered = 0;
  for (int student = 0; student < kChecked; ++student) {
    const Trajectory next = trajectory(truth.cohort, posterior, student, Truth::occasionsAt(VectorXi{{4}}, kScores));
    for (int score = 0; score < kScores; ++score) {
      const double actual = truth.nextScores(student, score);
      covered += actual >= next.score[score].low && actual <= next.score[score].high ? 1 : 0;
    }
  }
  EXPECT_NEAR(covered / (kChecked * kScores), 0.8, 0.03);
}

TEST(SeveralScores, OuterProductIsCloseToTheExactCurvature) {
  Cohort cohort = studyCohort({.students = 1500, .schools = 40, .seed = 2}, ExitBy::kHazard);
  const Model model{.shared = Shared::kInterceptAndSlope};
  const LaplaceFit fit = fitLaplace(cohort, model);
  Likelihood likelihood(cohort, model);
  const VectorXd exact = invertPositiveDefinite<double>(-likelihood.hessian(fit.mode)).matrix.diagonal();
  const VectorXd estimated = invertPositiveDefinite(outerProductInformation(likelihood, fit.mode)).matrix.diagonal();
  // As ratios of standard errors.
  EXPECT_LT(((estimated.array() / exact.array()).sqrt() - 1).abs().maxCoeff(), 0.25);
}

// Draws a student's effects given one test, by the textbook formula, and plays out three springs.
Eigen::Array<double, 3, 2> simulateSprings(const Truth& truth, int student, const RowMatrix& cuts) {
  const Parameters<double>& parameters = truth.parameters;
  const MatrixXd prior = timesTranspose(parameters.studentFactor);
  const MatrixXd noise = timesTranspose(parameters.residualFactor) + 0.25 * MatrixXd::Identity(kScores, kScores);
  const MatrixXd gain =
      prior.leftCols(kScores) * invertPositiveDefinite<double>(prior.topLeftCorner(kScores, kScores) + noise).matrix;
  const VectorXd mean = gain * (truth.cohort.scores.row(student) - parameters.growth.row(0)).transpose();
  const MatrixXd spread = choleskyFactor(prior - gain * prior.topRows(kScores));
  const auto hazard = [&](int time, const VectorXd& scores, const VectorXd& effects, double& met) {
    met = (truth.cohort.scoring.rule * scores - cuts.row(0).transpose()).minCoeff() >= 0 ? 1 : 0;
    return logistic(parameters.hazard[time] + parameters.scoreTerm * met + parameters.link.dot(effects));
  };
  Random random(3);
  Eigen::Array<double, 3, 2> sums = Eigen::Array<double, 3, 2>::Zero();
  double total = 0;
  for (int draw = 0; draw < 120'000; ++draw) {
    const VectorXd effects = mean + spread * random.normals(8);
    double met = 0;
    const double weight = 1 - hazard(0, truth.cohort.scores.row(student), effects, met);
    Eigen::Array2d notYet = Eigen::Array2d::Ones();
    for (int time = 1; time <= 3; ++time) {
      const double exit = hazard(time, truth.drawTest(effects, time, random), effects, met);
      notYet *= 1 - Eigen::Array2d(exit, met);
      sums.row(time - 1) += weight * (1 - notYet);
    }
    total += weight;
  }
  return sums / total;
}

// The simulation's own standard error is up to .0015.
TEST(SeveralScores, OrthantsAgreeWithSimulationAndRepeatExactly) {
  RowMatrix composite = RowMatrix::Identity(5, kScores);
  composite.row(4) << 0.15, 0.15, 0.35, 0.35;
  const std::array<std::pair<RowMatrix, RowMatrix>, 3> rules{
      {{RowMatrix::Identity(kScores, kScores), RowMatrix{{0, 0, 0, 0}}},
       {RowMatrix::Identity(kScores, kScores), RowMatrix{{0, -kInfinity, 0, 0}}},
       {composite, RowMatrix{{-1, -1, -1, -1, 0.2}}}}};
  Truth truth({.scoreTerm = ScoreTerm::kMetRule, .shared = Shared::kInterceptAndSlope, .schoolEffects = false}, 3, 1);
  truth.cohort.scores = RowMatrix{{-0.5, 0.3, -1, -0.2}, {-2, -1, -1.5, -2.5}, {-1, -1.4, 0.5, -0.6}};
  const Posterior posterior{.model = truth.model, .parameters = truth.point, .schoolEffects = VectorXd::Zero(9)};
  for (int student = 0; student < 3; ++student) {
    const auto& [weights, cuts] = rules[student];
    truth.cohort.scoring.rule = weights;
    truth.cohort.occasions.cut = cuts.replicate(3, 1);
    PredictionRequests requests{.student = VectorXi{{student}},
                                .historyEnd = VectorXi{{student + 1}},
                                .firstSpring = VectorXi{{0, 3}},
                                .springs = studyOccasions(VectorXi{{1, 2, 3}})};
    requests.springs.cut = cuts.replicate(3, 1);
    const Forecast result = forecast(truth.cohort, posterior, requests);
    const Eigen::Array<double, 3, 2> expected = simulateSprings(truth, student, cuts);
    for (int year = 0; year < 3; ++year) {
      EXPECT_NEAR(result.exitBy[year].estimate, expected(year, 0), 0.005);
      EXPECT_NEAR(result.meetsRuleBy[year], expected(year, 1), 0.005);
    }
    EXPECT_EQ(forecast(truth.cohort, posterior, requests).meetsRuleBy, result.meetsRuleBy);
  }
}

TEST(ExitRule, AMissingScoreMattersOnlyIfTheRestAreMet) {
  const RowMatrix both = RowMatrix::Identity(2, 2);
  const auto verdict = [&](std::array<double, 2> cuts, std::array<double, 2> scores) {
    return meetsRule(both, cuts.data(), scores.data());
  };
  EXPECT_EQ(verdict({5, 5}, {5, 5}), 1);
  EXPECT_EQ(verdict({5, 5}, {kMissing, 4}), 0);
  EXPECT_TRUE(isMissing(verdict({5, 5}, {kMissing, 6})));
  EXPECT_EQ(verdict({-kInfinity, 5}, {kMissing, 6}), 1);
}

}  // namespace
}  // namespace exitcast::testing
