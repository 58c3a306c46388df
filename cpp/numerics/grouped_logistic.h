#pragma once

#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

struct ScoredOutcome {
  int group = 0;
  double score = 0;
  bool event = false;
};

// A logistic regression on one score, with an intercept per group. A faint ridge keeps it finite when the
// score separates the outcomes, or a group has one outcome only.
class GroupedLogistic {
 public:
  GroupedLogistic(const std::vector<ScoredOutcome>& cases, Index groups);

  // A missing score counts as the mean.
  [[nodiscard]] double chance(int group, double score) const;
  [[nodiscard]] double logLikelihood(const std::vector<ScoredOutcome>& cases) const;

 private:
  [[nodiscard]] double standardise(double score) const { return isMissing(score) ? 0 : (score - centre_) / scale_; }
  [[nodiscard]] double logOdds(int group, double score) const;

  double centre_ = 0;
  double scale_ = 1;
  // The intercepts, then the slope.
  VectorXd coefficients_;
};

}  // namespace exitcast
