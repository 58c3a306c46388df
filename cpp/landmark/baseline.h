#pragma once

#include "evaluation/follow_up.h"

namespace exitcast {

// What a simple rule knows when it forecasts.
struct LastScores {
  VectorXd score;
  // A row per case: its group in each period ahead, or -1 from where it is not forecast.
  Eigen::MatrixXi groups;
};

// The chance of the event by each period ahead, from a logistic regression on the last score and the group.
// Each period has a regression of its own, among the cases still at risk, which allows for censoring. Where one has
// too few cases of a group, the period before stands in. The result is shaped like `targets.groups`.
RowMatrix lastScoreBaseline(const LastScores& training, const FollowUp& outcomes, const LastScores& targets);

}  // namespace exitcast
