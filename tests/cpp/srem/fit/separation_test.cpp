#include "srem/fit/separation.h"

#include <gtest/gtest.h>

#include "numerics/positive_definite.h"
#include "srem/fixtures.h"

namespace exitcast::testing {
namespace {

// After no exits in many periods, the posterior expects about one exit in as many again, or fewer.
TEST(Separation, DrawsExpectHardlyAnyExitsWhereThereWereNone) {
  const Cohort cohort = studyCohort({.students = 100, .schools = 4, .seed = 1}, ExitBy::kRule);
  const Model model{.scoreTerm = ScoreTerm::kMetRule, .schoolEffects = false};
  const PackedData data(cohort, model);
  const LaplaceFit fit = fitLaplace(cohort, model);
  const auto exitsBelowTheCut = [&](const MatrixXd& draws) {
    double total = 0;
    for (const PackedData::Period& period : data.periods) {
      if (period.scoreTerm == 0)
        total += draws.row(data.layout.hazard.start + period.designRow).unaryExpr(&logistic).mean();
    }
    return total;
  };
  const MatrixXd normal =
      (choleskyFactor(fit.covariance) * Random(2).balancedNormals(fit.mode.size(), 400)).colwise() + fit.mode;
  EXPECT_GT(exitsBelowTheCut(normal), 3);
  EXPECT_LT(exitsBelowTheCut(drawPosterior(cohort, model, fit.mode, fit.covariance, {.draws = 400}).parameters), 1);
}

TEST(Separation, DrawsAreLeftAloneWhereBothOutcomesHappen) {
  const Cohort cohort = studyCohort({.students = 600, .schools = 4, .seed = 1}, ExitBy::kHazard);
  const PackedData data(cohort, {});
  const MatrixXd before = 3 * Random(2).balancedNormals(data.layout.size(), 10);
  MatrixXd after = before;
  shrinkUnderSeparation(data, VectorXd::Zero(data.layout.size()), after);
  EXPECT_EQ(after, before);
}

}  // namespace
}  // namespace exitcast::testing
