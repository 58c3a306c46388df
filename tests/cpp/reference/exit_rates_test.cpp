#include "reference/exit_rates.h"

#include <gtest/gtest.h>

namespace exitcast {
namespace {

constexpr int kGrade = 4;
constexpr auto kMet = static_cast<Index>(Outcome::kMet);

// So many students of one grade met the rule, and staff kept them all.
RowMatrix ratesAfterKeeping(Index students) {
  return fitExitRates({.grade = VectorXi::Constant(students, kGrade),
                       .shortfall = VectorXd::Constant(students, -1),
                       .meetsRule = VectorXi::Ones(students),
                       .metBefore = VectorXi::Zero(students),
                       .exited = VectorXi::Zero(students),
                       .wholeness = 1,
                       .smallestGroup = 10});
}

TEST(ExitRates, SayNothingOfASmallGroup) { EXPECT_EQ(ratesAfterKeeping(9), ratesAfterKeeping(0)); }

// By hand: the rule counts for 4 tests in the district's rate, and that rate for 10 in the grade's.
TEST(ExitRates, AreShrunkTowardTheDistrictAndTheRule) {
  const RowMatrix rates = ratesAfterKeeping(36);
  EXPECT_NEAR(rates(kMet, kGrade + 1), 0.1, 1e-12);
  EXPECT_NEAR(rates(kMet, kGrade), 1.0 / 46, 1e-12);
}

}  // namespace
}  // namespace exitcast
