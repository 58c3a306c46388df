#include "srem/predict/student_fit.h"

#include <gtest/gtest.h>

#include "differences.h"
#include "srem/fixtures.h"
#include "srem/likelihood/likelihood.h"

namespace exitcast::testing {
namespace {

constexpr Model kNoSchools{
    .scoreTerm = ScoreTerm::kMetRule, .shared = Shared::kInterceptAndSlope, .schoolEffects = false};

Posterior pointMass(const Cohort& cohort, const VectorXd& point) {
  return {.model = kNoSchools,
          .parameters = point,
          .schoolEffects = MatrixXd::Zero(cohort.schools * (Layout(cohort, kNoSchools).effects + 1), 1)};
}

TEST(StudentFit, LogLikelihoodsAddUpToTheCohorts) {
  for (const Index scores : {1, 2}) {
    Cohort cohort = studyCohort({.students = 60, .schools = 3, .seed = 1}, ExitBy::kHazard);
    roughen(cohort, scores, 2);
    const VectorXd point = plausiblePoint(Layout(cohort, kNoSchools), 3);
    VectorXd gradient;
    EXPECT_NEAR(studentLogLikelihoods(cohort, pointMass(cohort, point)).cast<double>().sum(),
                Likelihood(cohort, kNoSchools).evaluate(point, gradient), 1e-3);
  }
}

// Fisher's identity: the log-likelihood's slope in a score is minus its noise's posterior mean, over its variance.
TEST(StudentFit, ResidualsAreTheLikelihoodsSlopeInEachScore) {
  Cohort cohort = studyCohort({.students = 5, .schools = 1, .seed = 1}, ExitBy::kHazard);
  // No cut is near, so a small change in a score leaves the rule as it was.
  cohort.occasions.cut.array() += 0.05;
  const Layout layout(cohort, kNoSchools);
  const VectorXd point = plausiblePoint(layout, 3);
  const VectorXd residuals = scoreResiduals(cohort, pointMass(cohort, point));
  const VectorXd slopes = centralDifferences(VectorXd(cohort.scores), [&](const VectorXd& scores) {
    cohort.scores = scores;
    VectorXd gradient;
    return Likelihood(cohort, kNoSchools).evaluate(point, gradient);
  });
  EXPECT_LT(relativeError(residuals, -std::exp(point[layout.residual.start]) * slopes), 1e-3);
}

}  // namespace
}  // namespace exitcast::testing
