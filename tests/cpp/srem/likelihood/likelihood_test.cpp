#include "srem/likelihood/likelihood.h"

#include <gtest/gtest.h>

#include "differences.h"
#include "srem/fit/prior.h"
#include "srem/fixtures.h"
#include "srem/model/link.h"

namespace exitcast::testing {
namespace {

struct Variant {
  const char* name;
  Model model;
  Index scores = 1;
};

constexpr Shared kBoth = Shared::kInterceptAndSlope;

const std::array kVariants{
    Variant{"m1", {}},
    Variant{"m2", {.scoreTerm = ScoreTerm::kFirstScore}},
    Variant{"m3", {.shared = Shared::kIntercept, .priors = Priors::kStudy}},
    Variant{"m4", {.shared = kBoth}},
    Variant{"m5", {.scoreTerm = ScoreTerm::kMetRule, .shared = kBoth}},
    Variant{"m5WithScore", {.scoreTerm = ScoreTerm::kScore, .shared = kBoth}},
    Variant{"growth", {.hazard = false}},
    Variant{"cloglog", {.link = Link::kCloglog, .shared = kBoth}},
    Variant{"noSlopes", {.shared = kBoth, .randomSlopes = false}},
    Variant{"noSchools", {.shared = kBoth, .schoolEffects = false}},
    Variant{"threeScores", {.scoreTerm = ScoreTerm::kMetRule, .shared = kBoth}, 3},
    Variant{"twoScoresNoSlopes", {.scoreTerm = ScoreTerm::kScore, .shared = kBoth, .randomSlopes = false}, 2},
};

class Derivatives : public ::testing::TestWithParam<Variant> {
 protected:
  static Cohort makeCohort() {
    Cohort cohort = studyCohort({.students = 40, .schools = 4, .seed = 3}, ExitBy::kHazard);
    roughen(cohort, GetParam().scores, 4);
    ++cohort.schools;  // one with no students
    return cohort;
  }

  Cohort cohort = makeCohort();
  Likelihood likelihood{cohort, GetParam().model};
  VectorXd point = plausiblePoint(likelihood.data().layout, 5);
};

// The tolerances are those of central differences on a quadrature that is good to about 1e-7.
TEST_P(Derivatives, GradientAgreesWithFiniteDifferences) {
  VectorXd gradient;
  VectorXd unused;
  ASSERT_TRUE(std::isfinite(likelihood.evaluate(point, gradient)));
  const VectorXd expected =
      centralDifferences(point, [&](const VectorXd& at) { return likelihood.evaluate(at, unused); });
  EXPECT_LT(relativeError(gradient, expected), 1e-4);
}

TEST_P(Derivatives, HessianAgreesWithFiniteDifferences) {
  const VectorXd direction = Random(6).normals(point.size()).normalized();
  VectorXd ahead;
  VectorXd behind;
  // From a cold start the schools' modes are good to 1e-6 only, which differencing would magnify.
  likelihood.evaluate(point, ahead);
  likelihood.evaluate(point + 1e-4 * direction, ahead);
  likelihood.evaluate(point - 1e-4 * direction, behind);
  EXPECT_LT(relativeError(likelihood.hessian(point) * direction, (ahead - behind) / 2e-4), 1e-3);
}

TEST_P(Derivatives, PriorGradientAgreesWithFiniteDifferences) {
  const Prior prior(likelihood.data(), Scales(likelihood.data()));
  VectorXd gradient = VectorXd::Zero(point.size());
  VectorXd unused = gradient;
  prior.add(point, gradient);
  EXPECT_LT(
      relativeError(gradient, centralDifferences(point, [&](const VectorXd& at) { return prior.add(at, unused); })),
      1e-6);
}

INSTANTIATE_TEST_SUITE_P(Models, Derivatives, ::testing::ValuesIn(kVariants),
                         [](const auto& one) { return one.param.name; });

// Straight from the model's definition, on a fine grid over both of the student's effects.
double bruteForceStudent(const Cohort& cohort, Index student, const Parameters<double>& parameters, Link link) {
  constexpr double kStep = 0.08;
  const double noise = parameters.residualFactor(0, 0);
  double total = 0;
  for (int i = -90; i <= 90; ++i) {
    for (int j = -90; j <= 90; ++j) {
      const Eigen::Vector2d own = parameters.studentFactor * Eigen::Vector2d(i * kStep, j * kStep);
      double density = kStep * kStep * normalDensity(i * kStep) * normalDensity(j * kStep);
      for (int row = cohort.firstRow[student]; row < cohort.firstRow[student + 1]; ++row) {
        const double time = cohort.occasions.time[row];
        const double residual =
            cohort.scores(row, 0) - parameters.growth(0) - own[0] - (parameters.growth(1) + own[1]) * time;
        if (!isMissing(residual)) density *= normalDensity(residual / noise) / noise;
        const double hazard = exitChance(link, parameters.hazard[static_cast<int>(time)] + parameters.link.dot(own));
        if (cohort.exited[row] != kUnknownOutcome) density *= cohort.exited[row] == 1 ? hazard : 1 - hazard;
      }
      total += density;
    }
  }
  return std::log(total);
}

TEST(Likelihood, AgreesWithBruteForceIntegrationOverStudentEffects) {
  Cohort cohort = studyCohort({.students = 8, .schools = 1, .seed = 7}, ExitBy::kHazard);
  roughen(cohort, 1, 8);
  for (const Link link : {Link::kLogit, Link::kCloglog}) {
    Likelihood likelihood(cohort, {.link = link, .shared = kBoth, .schoolEffects = false});
    const VectorXd point = plausiblePoint(likelihood.data().layout, 9);
    double expected = 0;
    for (Index student = 0; student < cohort.students(); ++student) {
      expected += bruteForceStudent(cohort, student, likelihood.data().layout.unpack(point), link);
    }
    VectorXd unused;
    EXPECT_NEAR(likelihood.evaluate(point, unused), expected, 1e-5);
  }
}

// Under m1 the frailty is a one-dimensional integral of its own, so the Laplace step can be checked alone.
TEST(Likelihood, SchoolStepIsCloseToTheIntegralOverFrailty) {
  const Cohort cohort = studyCohort({.students = 60, .schools = 1, .seed = 10}, ExitBy::kHazard);
  Likelihood joint(cohort, {});
  Likelihood growth(cohort, {.hazard = false});
  const Layout& layout = joint.data().layout;
  const VectorXd point = plausiblePoint(layout, 11);
  VectorXd growthPoint(growth.data().layout.size());
  growthPoint << point.head(2), point.segment(layout.residual.start, 7);

  double integral = 0;
  for (int i = -700; i <= 700; ++i) {
    double density = 0.01 * normalDensity(0.01 * i);
    for (Index row = 0; row < cohort.exited.size(); ++row) {
      const double hazard =
          logistic(point[2 + cohort.occasions.hazard.row[row]] + 0.01 * i * std::exp(point[layout.frailty.start]));
      density *= cohort.exited[row] == 1 ? hazard : 1 - hazard;
    }
    integral += density;
  }
  VectorXd unused;
  EXPECT_NEAR(joint.evaluate(point, unused) - growth.evaluate(growthPoint, unused), std::log(integral), 0.01);
}

// Standard errors give every student a pattern of their own, and more of those than are kept.
TEST(Likelihood, RarePatternsCountInTheGradient) {
  Cohort cohort = studyCohort({.students = 1300, .schools = 20, .seed = 15}, ExitBy::kHazard);
  roughen(cohort, 2, 16);
  Likelihood likelihood(cohort, {.shared = kBoth});
  const VectorXd point = plausiblePoint(likelihood.data().layout, 17);
  const VectorXd direction = Random(18).normals(point.size()).normalized();
  VectorXd gradient;
  const double ahead = likelihood.evaluate(point + 1e-4 * direction, gradient);
  const double behind = likelihood.evaluate(point - 1e-4 * direction, gradient);
  likelihood.evaluate(point, gradient);
  EXPECT_NEAR(gradient.dot(direction) / ((ahead - behind) / 2e-4), 1, 1e-4);
}

TEST(Likelihood, AWildPointLeavesNoTrace) {
  const Cohort cohort = studyCohort({.students = 40, .schools = 4, .seed = 12}, ExitBy::kRule);
  Likelihood likelihood(cohort, {.shared = kBoth});
  const VectorXd point = plausiblePoint(likelihood.data().layout, 13);
  VectorXd gradient;
  const double before = likelihood.evaluate(point, gradient);
  for (const double wildness : {3.0, 30.0, 1e6, kMissing}) {
    EXPECT_FALSE(likelihood.evaluate(point + wildness * Random(14).normals(point.size()), gradient) > before);
    EXPECT_NEAR(likelihood.evaluate(point, gradient), before, 1e-6);
  }
}

TEST(Likelihood, RefusesRowsAfterAnExit) {
  Cohort cohort = studyCohort({.students = 40, .schools = 4, .seed = 12}, ExitBy::kRule);
  cohort.exited.setOnes();
  EXPECT_THROW(Likelihood(cohort, {}), std::invalid_argument);
}

}  // namespace
}  // namespace exitcast::testing
