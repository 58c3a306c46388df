#include "srem/fit/laplace.h"

#include <gtest/gtest.h>

#include "srem/fixtures.h"
#include "srem/likelihood/likelihood.h"

namespace exitcast::testing {
namespace {

const Model kRuleModel{.scoreTerm = ScoreTerm::kMetRule, .shared = Shared::kInterceptAndSlope};

TEST(Laplace, RecoversTheSimulatedParameters) {
  const Cohort cohort = studyCohort({.students = 2000, .schools = 60, .seed = 1}, ExitBy::kRule);
  const LaplaceFit fit = fitLaplace(cohort, kRuleModel);
  ASSERT_EQ(fit.stop, FitStop::kConverged);
  const Layout layout(cohort, kRuleModel);
  // The simulator's values. Growth is 2.4, less 0.4 for the 16.25% with a disability.
  for (const auto& [at, truth] :
       {std::pair{Index{1}, 2.335}, {layout.residual.start, 1.3}, {layout.school.start, 0.6}}) {
    EXPECT_NEAR(fit.estimates[at], truth, 3 * fit.standardErrors[at]);
    EXPECT_LT(fit.standardErrors[at], 0.1);
  }
}

TEST(Laplace, AStartFromSomeSchoolsEndsAtTheModeOfAll) {
  const Cohort cohort = studyCohort({.students = 15'000, .schools = 120, .seed = 4}, ExitBy::kRule);
  const Model model{.hazard = false, .priors = Priors::kNone};
  std::vector<double> shares;
  const LaplaceFit fit = fitLaplace(cohort, model, {.progress = [&](double share) { shares.push_back(share); }});
  ASSERT_EQ(fit.stop, FitStop::kConverged);
  EXPECT_LT(fit.iterations, 12);
  EXPECT_TRUE(std::ranges::is_sorted(shares));

  Likelihood whole(cohort, model);
  VectorXd gradient;
  EXPECT_NEAR(whole.evaluate(fit.mode, gradient), fit.logLikelihood, 1e-6);
  EXPECT_LT(std::sqrt(gradient.dot(fit.covariance * gradient)), 1e-3);
  EXPECT_LT(
      relativeError(-whole.hessian(fit.mode) * fit.covariance, MatrixXd::Identity(gradient.size(), gradient.size())),
      1e-6);
}

// Half a chi-squared variable with 18 degrees of freedom is above 30 twice in a million.
TEST(Laplace, NoDrawIsFarLessLikelyThanTheMode) {
  const Cohort cohort = studyCohort({.students = 2000, .schools = 20, .seed = 5}, ExitBy::kRule);
  for (const bool schoolEffects : {true, false}) {
    Model model = kRuleModel;
    model.schoolEffects = schoolEffects;
    const LaplaceFit fit = fitLaplace(cohort, model);
    const Posterior posterior = drawPosterior(cohort, model, fit.mode, fit.covariance, {.draws = 60});
    Likelihood likelihood(cohort, model);
    VectorXd unused;
    for (const VectorXd draw : posterior.parameters.colwise())
      EXPECT_LT(fit.logLikelihood - likelihood.evaluate(draw, unused), 30);
  }
}

TEST(Laplace, DefaultPriorsDoNotDependOnTheScoresUnits) {
  Cohort cohort = studyCohort({.students = 150, .schools = 2, .seed = 2}, ExitBy::kHazard);
  const Model model{.scoreTerm = ScoreTerm::kScore, .shared = Shared::kInterceptAndSlope};
  const LaplaceFit plain = fitLaplace(cohort, model);
  cohort.scores = 100 * cohort.scores.array() - 1000;
  const LaplaceFit scaled = fitLaplace(cohort, model);
  ASSERT_EQ(scaled.stop, FitStop::kConverged);
  EXPECT_NEAR(scaled.estimates[0], 100 * plain.estimates[0] - 1000, 0.1);
  EXPECT_LT(relativeError(scaled.estimates.segment(2, 5), plain.estimates.segment(2, 5)), 1e-3);
}

TEST(Laplace, SaysWhenMaximumLikelihoodDoesNotExist) {
  Model model = kRuleModel;
  model.priors = Priors::kNone;
  const LaplaceFit fit = fitLaplace(studyCohort({.students = 150, .schools = 8, .seed = 3}, ExitBy::kRule), model);
  EXPECT_NE(fit.stop, FitStop::kConverged);
  EXPECT_EQ(fit.standardErrors.size(), 0);
}

TEST(Laplace, SaysWhenItRanOutOfIterations) {
  const Cohort cohort = studyCohort({.students = 150, .schools = 8, .seed = 3}, ExitBy::kRule);
  EXPECT_EQ(fitLaplace(cohort, kRuleModel, {.maxIterations = 3}).stop, FitStop::kIterationLimit);
}

TEST(Laplace, ConvergesOnSmallCohorts) {
  for (int seed = 1; seed <= 12; ++seed) {
    const Cohort cohort =
        studyCohort({.students = 40, .schools = 1 + seed % 5, .seed = static_cast<std::uint64_t>(seed)},
                    seed % 2 == 0 ? ExitBy::kRule : ExitBy::kHazard);
    Model model = kRuleModel;
    model.link = seed % 3 == 0 ? Link::kCloglog : Link::kLogit;
    const LaplaceFit fit = fitLaplace(cohort, model);
    EXPECT_EQ(fit.stop, FitStop::kConverged) << "seed " << seed;
    EXPECT_TRUE(fit.standardErrors.allFinite());
  }
}

}  // namespace
}  // namespace exitcast::testing
