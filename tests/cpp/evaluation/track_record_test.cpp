#include "evaluation/track_record.h"

#include <gtest/gtest.h>

#include "landmark/baseline.h"
#include "numerics/intervals.h"
#include "numerics/random.h"

namespace exitcast {
namespace {

// Each person has a constant hazard, and is lost after any period with the chance `loss`. The same seed gives
// the same people and events whatever the loss.
CheckedForecasts threeYearsOf(int people, double loss, std::uint64_t seed) {
  Random random(seed);
  CheckedForecasts result{.chances = VectorXd(people),
                          .followUp = {.periods = VectorXi::Zero(people), .events = VectorXi::Zero(people)},
                          .person = VectorXi::LinSpaced(people, 0, people - 1),
                          .horizon = 3};
  for (int i = 0; i < people; ++i) {
    const double hazard = logistic(random.normal() - 1.5);
    result.chances[i] = 1 - std::pow(1 - hazard, 3);
    bool followed = true;
    for (int period = 0; period < 3; ++period) {
      const bool event = random.chance(hazard);
      const bool lost = random.chance(loss);
      if (!followed) continue;
      ++result.followUp.periods[i];
      result.followUp.events[i] = event ? 1 : 0;
      followed = !event && !lost;
    }
  }
  return result;
}

TEST(CensoringWeights, AWorkedExample) {
  // After the first period one of the three who remain is lost, so the other two count for 3/2 each.
  const FollowUp followUp{.periods = VectorXi{{1, 1, 2, 2, 0}}, .events = VectorXi{{1, 0, 1, 0, 0}}};
  EXPECT_TRUE(censoringWeights(followUp, 2, VectorXd::Ones(5)).isApprox(0.75 * VectorXd{{1, 0, 1.5, 1.5, 0}}));
  EXPECT_EQ(censoringWeights(followUp, 1, VectorXd::Ones(5)), (VectorXd{{1, 1, 1, 1, 0}}));
  EXPECT_TRUE(followUp.eventBy(2, 2));
  EXPECT_FALSE(followUp.eventBy(2, 1));
}

TEST(TrackRecord, CensoredFiguresMatchThoseOfTheSamePeopleFollowedToTheEnd) {
  const CheckedForecasts whole = threeYearsOf(20000, 0, 1);
  const CheckedForecasts censored = threeYearsOf(20000, 0.3, 1);
  const Discrimination expected = discriminate(whole.chances, whole.outcomes());
  const Discrimination weighted =
      RankedForecasts(censored.chances, censored.outcomes()).discriminate(censored.weights());
  EXPECT_NEAR(weighted.auc, expected.auc, 0.01);
  EXPECT_NEAR(weighted.brier, expected.brier, 0.004);
  // Leaving out the lost would put this 0.12 higher.
  EXPECT_NEAR(recordByGroup(censored, VectorXi::Zero(20000), 1)[0].events.share.estimate, expected.exits / 20000, 0.01);
}

TEST(TrackRecord, IntervalsCoverTheTruthNineTimesInTen) {
  const CheckedForecasts everyone = threeYearsOf(100000, 0, 1);
  const Discrimination truth = discriminate(everyone.chances, everyone.outcomes());
  const auto holds = [](const Range& range, double value) { return range.low <= value && value <= range.high ? 1 : 0; };
  int covered = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const CheckedForecasts some = threeYearsOf(200, 0.2, seed + 2);
    const TrackRecord record = trackRecord(some, some.chances, seed);
    covered += holds(record.modelSkill.auc, truth.auc) + holds(record.modelSkill.brier, truth.brier) +
               holds(recordByGroup(some, VectorXi::Zero(200), 1)[0].events.share, truth.exits / 100000);
    EXPECT_EQ(record.gain.auc.high, 0);
  }
  EXPECT_NEAR(covered / 180.0, 0.9, 0.07);
}

// From R: prop.test(7, 20, conf.level = 0.9, correct = FALSE).
TEST(TrackRecord, RepeatingEachPersonLeavesWilsonsInterval) {
  VectorXi events = VectorXi::Zero(20);
  events.head(7).setOnes();
  const CheckedForecasts twice{.chances = VectorXd::Constant(40, 0.4),
                               .followUp = {.periods = VectorXi::Ones(40), .events = events.replicate(2, 1)},
                               .person = VectorXi::LinSpaced(20, 0, 19).replicate(2, 1)};
  const GroupRecord record = recordByGroup(twice, VectorXi::Zero(40), 2)[0];
  EXPECT_NEAR(record.events.share.low, 0.2022600401, 1e-8);
  EXPECT_NEAR(record.events.share.high, 0.5334873112, 1e-8);
  EXPECT_EQ(record.missed.share.estimate, 1);
  EXPECT_EQ(record.missed.people, 7);
  EXPECT_EQ(record.falseAlarms.share.estimate, 0);
}

TEST(Baseline, RecoversTheChancesOfALogisticHazardDespiteCensoring) {
  const CheckedForecasts people = threeYearsOf(10000, 0.3, 1);
  const VectorXd scores = people.chances.unaryExpr([](double chance) { return logit(1 - std::cbrt(1 - chance)); });
  const LastScores cases{.score = scores, .groups = Eigen::MatrixXi::Zero(10000, 3)};
  EXPECT_LT((lastScoreBaseline(cases, people.followUp, cases).col(2) - people.chances).cwiseAbs().maxCoeff(), 0.03);
}

}  // namespace
}  // namespace exitcast
