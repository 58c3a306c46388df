#include "reference/adjustment.h"

#include <gtest/gtest.h>

#include "numerics/random.h"

namespace exitcast {
namespace {

constexpr int kSchools = 4;

// Surprises about `meanOf(grade, school, level)`. With `survivorsOnly`, no test reaches its threshold.
template <class Mean>
PastGrowth simulatePast(Index size, const Mean& meanOf, bool survivorsOnly = false) {
  Random random(3);
  PastGrowth past{.surprise = VectorXd(size),
                  .threshold = VectorXd(size),
                  .level = VectorXd(size),
                  .grade = VectorXi(size),
                  .school = VectorXi(size),
                  .yearsAgo = VectorXi(size),
                  .schoolSizes = VectorXd::Constant(kSchools, static_cast<double>(size) / kSchools),
                  .wholeness = survivorsOnly ? 0.0 : 1.0,
                  .smallestGroup = 10};
  for (int test = 0; test < size; ++test) {
    past.grade[test] = test % 7;
    past.school[test] = test % kSchools;
    past.yearsAgo[test] = survivorsOnly ? 0 : test % 5;
    past.level[test] = random.normal();
    past.threshold[test] = 1 - past.level[test] / 2;
    const auto draw = [&] { return meanOf(past.grade[test], past.school[test], past.level[test]) + random.normal(); };
    past.surprise[test] = draw();
    while (survivorsOnly && past.surprise[test] >= past.threshold[test]) past.surprise[test] = draw();
  }
  return past;
}

double asExpected(int /*grade*/, int /*school*/, double /*level*/) { return 0; }

TEST(Adjustment, WithoutTestsLeavesTheReferenceAndIsLessSure) {
  const Adjustment alone = fitAdjustment(simulatePast(0, asExpected));
  const Adjustment informed = fitAdjustment(simulatePast(2000, asExpected));
  EXPECT_EQ(alone.shift(3, 1, 1.5), 0);
  EXPECT_NEAR(alone.scatters[3], 1, 0.05);
  EXPECT_GT(alone.common.year, 3 * informed.common.year);
}

// With 20,000 tests each of a shift's three parts (grade, school, slope) has a standard error of about .02.
TEST(Adjustment, RecoversShiftsAndSlopes) {
  const auto meanOf = [](int grade, int school, double level) {
    return 0.3 + (grade == 2 ? -0.8 : 0) + 0.1 * school + 0.2 * level;
  };
  const Adjustment fit = fitAdjustment(simulatePast(20'000, meanOf));
  for (const int grade : {1, 2})
    for (const int school : {0, 3})
      for (const double level : {-1.0, 1.0})
        EXPECT_NEAR(fit.shift(grade, school, level), meanOf(grade, school, level), 0.1);
}

TEST(Adjustment, IsNotLoweredByFilesThatLackThoseWhoExited) {
  PastGrowth past = simulatePast(8000, asExpected, true);
  EXPECT_NEAR(fitAdjustment(past).shift(3, 0, 0.5), 0, 0.08);
  past.wholeness = 1;
  EXPECT_LT(fitAdjustment(past).shift(3, 0, 0.5), -0.25);
}

TEST(Adjustment, GivesASmallGradeNoEffectOfItsOwn) {
  PastGrowth past = simulatePast(700, asExpected);
  past.grade.head(9).setConstant(11);
  past.surprise.head(9).setConstant(2);
  const Adjustment fit = fitAdjustment(past);
  EXPECT_EQ(fit.shift(11, 0, 1), fit.shift(12, 0, 1));
  EXPECT_EQ(fit.scatters[11], fit.scatters[12]);
}

TEST(OwnForecaster, EarnsTheShareOfItsDeparturesThatComeTrue) {
  for (const double share : {0.0, 0.5, 1.0}) {
    PastGrowth past = simulatePast(5000, asExpected);
    Random random(5);
    const VectorXd own = VectorXd::NullaryExpr(past.size(), [&] { return 0.4 * random.normal(); });
    past.surprise += share * own;
    // The slope's standard error is 1 / (0.4 sqrt(5000)), or .035.
    EXPECT_NEAR(weighOwnForecaster(past, fitAdjustment(past), own), share, 0.11);
  }
}

}  // namespace
}  // namespace exitcast
