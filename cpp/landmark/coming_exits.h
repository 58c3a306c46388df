#pragma once

#include "landmark/coming_scores.h"
#include "landmark/scenarios.h"

namespace exitcast {

// One coming spring, for a student who has not exited before it.
struct ComingSpring {
  double hazard = 0;
  // The chance that it is the first whose test meets the rule. Missing without a rule.
  double firstMeetsRule = kMissing;
  Loadings loadings = Loadings::Zero();
};

// Follows a student's futures through each spring's decision. Those who exit leave the futures as weight.
class ComingExits {
 public:
  // All must outlive this.
  ComingExits(const Histories& histories, const CombinedModel& model, const Occasions& springs);

  void start(Index student, Rows history);
  // Call `predict` and then `decide` for each spring in turn.
  void predict(int spring);
  ComingSpring decide();

  [[nodiscard]] const ComingScores& scores() const { return scores_; }

 private:
  // One future's test as the decision sees it, as a line in the draw that raises every score.
  struct Prospect;
  // What a future's test may come to, on either side of the rule.
  struct Sides;
  // Sums over the futures, each by its weight.
  struct Totals;

  void findProspect(Index future, const ComingScores::Test& test, Prospect& prospect) const;
  [[nodiscard]] Pair exitChances(const Prospect& prospect, Pair draws) const;
  void findSides(Index future, Sides& sides) const;
  void follow(Index future, const Sides& sides, Totals& totals);
  [[nodiscard]] Eigen::Array4d decisionVariances(const Totals& totals) const;

  const Histories& histories_;
  const CombinedModel& model_;
  const Occasions& springs_;
  ComingScores scores_;
  VectorXd conditionScales_;
  Tabulated logistic_;
  const Tabulated& normalCdf_;
  const Tabulated& normalQuantile_;
  // A row for each distinct row of the springs' hazard design.
  VectorXd offsets_;
  Index student_ = 0;
  Rows history_;
  int spring_ = 0;
  int ahead_ = -1;
  // Without the slopes, by whether the rule was met before and whether it is now.
  std::array<Pair, 2> logOdds_{};
  // Log odds are multiplied by this, which averages over the effects of year and school.
  double attenuation_ = 1;
  // How the mean level, and the linked log odds, follow each score's innovation.
  ScoreVector levelGain_;
  ScoreVector linkedGain_;
  // Per future: the chance of coming this far without an exit, and without a test that meets the rule.
  Eigen::ArrayXd classified_;
  Eigen::ArrayXd shortOfRule_;
};

}  // namespace exitcast
