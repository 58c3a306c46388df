#include "evaluation/roc.h"

#include <gtest/gtest.h>

#include "numerics/random.h"

namespace exitcast {
namespace {

TEST(Roc, AreaIsTheShareOfPairsInOrderWithTiesAsHalf) {
  Random random(1);
  VectorXd chances(300);
  VectorXi outcomes(300);
  for (Index i = 0; i < 300; ++i) {
    chances[i] = random.below(11) / 10.0;
    outcomes[i] = random.chance(chances[i]) ? 1 : 0;
  }
  double wins = 0;
  for (Index i = 0; i < 300; ++i) {
    const auto others = outcomes.array() < outcomes[i];
    wins += static_cast<double>((others && chances.array() < chances[i]).count() +
                                (others && chances.array() <= chances[i]).count()) /
            2;
  }
  EXPECT_NEAR(discriminate(chances, outcomes).auc, wins / (outcomes.sum() * (300 - outcomes.sum())), 1e-12);
}

TEST(Roc, AWorkedExample) {
  const Discrimination result = discriminate(VectorXd{{0.9, 0.5, 0.2, 0.6, 0.1}}, VectorXi{{1, 1, 1, 0, 0}});
  EXPECT_DOUBLE_EQ(result.auc, 4.0 / 6);
  EXPECT_DOUBLE_EQ(result.tpr, 2.0 / 3);
  EXPECT_DOUBLE_EQ(result.tnr, 0.5);
  EXPECT_DOUBLE_EQ(result.accuracy, 0.6);
  EXPECT_DOUBLE_EQ(result.brier, (0.01 + 0.25 + 0.64 + 0.36 + 0.01) / 5);
  EXPECT_EQ(result.truePositives[20], 3);
  EXPECT_EQ(result.truePositives[21], 2);
}

TEST(Roc, WorseThanChanceIsNotTurnedRound) { EXPECT_EQ(discriminate(VectorXd{{0.1, 0.9}}, VectorXi{{1, 0}}).auc, 0); }

TEST(Roc, DrawsAreScoredOneByOne) {
  // The mean chances would be tied, and both called an event.
  const DiscriminationOverDraws result =
      discriminateOverDraws(Eigen::MatrixXf{{0.75F, 0.25F}, {0.25F, 0.75F}}, VectorXi{{1, 0}});
  EXPECT_EQ(result.mean.tpr, 0.5);
  EXPECT_EQ(result.mean.tnr, 0.5);
  EXPECT_DOUBLE_EQ(result.sd.auc, std::sqrt(0.5));
}

}  // namespace
}  // namespace exitcast
