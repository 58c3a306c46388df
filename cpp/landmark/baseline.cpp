#include "landmark/baseline.h"

#include <algorithm>

#include "numerics/grouped_logistic.h"

namespace exitcast {

RowMatrix lastScoreBaseline(const LastScores& training, const FollowUp& outcomes, const LastScores& targets) {
  outcomes.check();
  require(training.score.size() == outcomes.size() && training.groups.rows() == outcomes.size() &&
              targets.groups.rows() == targets.score.size() && targets.groups.cols() == training.groups.cols(),
          "each case needs a score and its groups");
  constexpr int kFewestCases = 10;
  RowMatrix chances = RowMatrix::Constant(targets.groups.rows(), targets.groups.cols(), kMissing);
  if (chances.size() == 0) return chances;
  const Index groups =
      1 + std::max({0, targets.groups.maxCoeff(), outcomes.size() > 0 ? training.groups.maxCoeff() : 0});
  std::vector<GroupedLogistic> regressions;
  VectorXi regressionOfGroup = VectorXi::Zero(groups);
  for (int period = 0; period < chances.cols(); ++period) {
    std::vector<ScoredOutcome> atRisk;
    VectorXi cases = VectorXi::Zero(groups);
    for (Index i = 0; i < outcomes.size(); ++i) {
      const int group = training.groups(i, period);
      if (group < 0 || outcomes.periods[i] <= period) continue;
      atRisk.push_back({.group = group, .score = training.score[i], .event = outcomes.eventBy(i, period + 1)});
      if (++cases[group] == kFewestCases) regressionOfGroup[group] = period;
    }
    regressions.emplace_back(atRisk, groups);
    for (Index i = 0; i < chances.rows(); ++i) {
      const int group = targets.groups(i, period);
      if (group < 0) continue;
      const double before = period == 0 ? 0 : chances(i, period - 1);
      chances(i, period) =
          before + (1 - before) * regressions[regressionOfGroup[group]].chance(group, targets.score[i]);
    }
  }
  return chances;
}

}  // namespace exitcast
