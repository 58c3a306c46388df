#include "evaluation/year_variation.h"

#include <gtest/gtest.h>

#include "numerics/random.h"

namespace exitcast {
namespace {

PastForecasts yearsShiftedBy(const VectorXd& shifts) {
  Random random(2);
  const Index cases = 4000 * shifts.size();
  PastForecasts past{.chances = VectorXd(cases), .outcomes = VectorXi(cases), .year = VectorXi(cases)};
  for (Index i = 0; i < cases; ++i) {
    past.year[i] = static_cast<int>(i % shifts.size());
    past.chances[i] = logistic(random.normal() - 1);
    past.outcomes[i] = random.chance(logistic(logit(past.chances[i]) + shifts[past.year[i]])) ? 1 : 0;
  }
  return past;
}

// A year's shift has a standard error of about .04.
TEST(YearVariation, RecoversShiftsAndInventsNone) {
  const VectorXd shifts{{-1.0, 0.2, 0.8}};
  EXPECT_LT((pastYearShifts(yearsShiftedBy(shifts)) - shifts).cwiseAbs().maxCoeff(), 0.15);
  EXPECT_LT(pastYearShifts(yearsShiftedBy(VectorXd::Zero(5))).cwiseAbs().maxCoeff(), 0.07);
  EXPECT_EQ(pastYearShifts(yearsShiftedBy(VectorXd::Ones(1))).size(), 0);
}

TEST(YearVariation, OneDreadfulYearDoesNotImplyAWonderfulOne) {
  const MatrixXd shifts = drawYearShifts(VectorXd{{-5.0, 0.1, 0.3, 0.4, 0.6}}, 1, 100, 3);
  EXPECT_EQ((shifts.array() < -4).count(), 20);
  EXPECT_LT(shifts.maxCoeff(), 1.2);
}

}  // namespace
}  // namespace exitcast
