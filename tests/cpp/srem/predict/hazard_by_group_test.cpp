#include "srem/predict/hazard_by_group.h"

#include <gtest/gtest.h>

#include "srem/fixtures.h"
#include "srem/predict/fitted_hazards.h"

namespace exitcast::testing {
namespace {

// The reference draws each student's effects under each draw, and averages the hazards that they give. Its own
// noise, from 60 draws, sets the tolerances.
TEST(HazardByGroup, AgreesWithDrawnHazardsWithOrWithoutASample) {
  const Cohort cohort = studyCohort({.students = 2500, .schools = 25, .seed = 1}, ExitBy::kHazard);
  const Model model{.shared = Shared::kInterceptAndSlope};
  const LaplaceFit fit = fitLaplace(cohort, model);
  const Posterior posterior = drawPosterior(cohort, model, fit.mode, fit.covariance, {.draws = 60});
  const VectorXi& period = cohort.occasions.hazard.row;
  const FittedHazards drawn = fittedHazards(cohort, posterior, 2);
  for (const double mostScores : {1e9, 4e4}) {
    const std::vector<Range> ranges = hazardByGroup(cohort, posterior, period, 6, ignoreProgress, mostScores);
    for (int group = 0; group < 5; ++group) {
      const VectorXd members = (period(drawn.rows).array() == group).cast<double>();
      const VectorXd means = drawn.hazards.cast<double>().transpose() * members / members.sum();
      const Range expected = rangeAround(means.mean(), means);
      const double width = expected.high - expected.low;
      EXPECT_NEAR(ranges[group].estimate, expected.estimate, 0.2 * width);
      EXPECT_NEAR(ranges[group].high - ranges[group].low, width, 0.3 * width);
    }
    EXPECT_TRUE(isMissing(ranges[5].estimate));
  }
}

}  // namespace
}  // namespace exitcast::testing
