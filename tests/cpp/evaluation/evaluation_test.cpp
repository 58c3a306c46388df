#include <gtest/gtest.h>

#include "evaluation/roc.h"
#include "evaluation/survival.h"
#include "evaluation/year_variation.h"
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
