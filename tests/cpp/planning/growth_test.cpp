#include "planning/growth.h"

#include <gtest/gtest.h>

#include "numerics/distributions.h"
#include "numerics/random.h"

namespace exitcast {
namespace {

TEST(MedianGrowth, IsTheMiddlePercentile) {
  // Phi(-1), Phi(0.5) and Phi(2) are .1587, .6915 and .9772.
  EXPECT_NEAR(medianGrowthPercentile(VectorXd{{2, kMissing, -1, 0.5}}).estimate, 69.15, 0.01);
  EXPECT_EQ(medianGrowthPercentile(VectorXd{{5, 6, 7}}).estimate, 99);
  EXPECT_TRUE(isMissing(medianGrowthPercentile(VectorXd{{kMissing}}).estimate));
}

TEST(MedianGrowth, SaysNothingOfThreeStudents) {
  const Range range = medianGrowthPercentile(VectorXd{{-0.1, 0, 0.1}});
  EXPECT_EQ(range.low, 1);
  EXPECT_EQ(range.high, 99);
}

// With 4,000 groups, the share that hold has a standard error of .005.
TEST(MedianGrowth, IntervalHoldsNineTimesInTenAtAnySize) {
  constexpr int kGroups = 4000;
  constexpr double kShift = 0.4;
  const double truth = 100 * normalCdf(kShift);
  Random random(1);
  for (const Index students : {10, 11, 25, 100}) {
    double held = 0;
    for (int group = 0; group < kGroups; ++group) {
      const Range range = medianGrowthPercentile(random.normals(students).array() + kShift);
      held += range.low <= truth && truth <= range.high ? 1 : 0;
    }
    EXPECT_NEAR(held / kGroups, 0.9, 0.02) << students;
  }
}

}  // namespace
}  // namespace exitcast
