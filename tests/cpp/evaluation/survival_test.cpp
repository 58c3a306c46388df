#include "evaluation/survival.h"

#include <gtest/gtest.h>

namespace exitcast {
namespace {

// From R's survival 3.5.3: survfit(Surv(periods, events) ~ 1, conf.type = "log-log", conf.int = 0.9).
TEST(KaplanMeier, MedianIntervalAgreesWithR) {
  const SurvivalCurve curve = kaplanMeier(VectorXi{{1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6}},
                                          VectorXi{{1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 0}}, 0.05);
  EXPECT_EQ(curve.earliestMedian, 3);
  EXPECT_EQ(curve.median, 4);
  EXPECT_EQ(curve.latestMedian, 5);
}

// From R's survival 3.5: survfit(Surv(periods, events) ~ 1, conf.type = "log-log", conf.int = 0.8).
TEST(KaplanMeier, AgreesWithR) {
  const SurvivalCurve curve =
      kaplanMeier(VectorXi{{1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 0}}, VectorXi{{1, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0}});
  EXPECT_EQ(curve.atRisk, (VectorXd{{10, 8, 5, 3}}));
  EXPECT_NEAR(curve.surviving[2].estimate, 0.54, 1e-12);
  EXPECT_NEAR(curve.surviving[2].low, 0.3011079, 1e-6);
  EXPECT_NEAR(curve.surviving[2].high, 0.7288197, 1e-6);
  EXPECT_EQ(curve.median, 4);
}

// By hand: 1 of 3 end in the first period, 1 of 2 in the second, and 2 of 3 in the third.
TEST(KaplanMeier, ACaseCountsOnlyOnceItIsFollowed) {
  const SurvivalCurve curve = kaplanMeier(VectorXi{{1, 2, 2, 3, 3, 3, 2}}, VectorXi{{1, 1, 0, 1, 1, 0, 1}}, 0.1,
                                          VectorXi{{0, 0, 0, 2, 2, 2, 2}});
  EXPECT_EQ(curve.atRisk, (VectorXd{{3, 2, 3}}));
  EXPECT_NEAR(curve.surviving[2].estimate, 2.0 / 3 * 1 / 2 * 1 / 3, 1e-12);
}

}  // namespace
}  // namespace exitcast
