#include "evaluation/follow_up.h"

#include <algorithm>

namespace exitcast {

void FollowUp::check() const {
  require(events.size() == size() && allWithin(events, 0, 2) && (periods.array() >= events.array()).all(),
          "each case needs an outcome, and an event needs a period");
}

VectorXd censoringWeights(const FollowUp& followUp, int horizon, const VectorXd& copies) {
  require(horizon > 0 && copies.size() == followUp.size(), "each case needs a number of copies");
  // By the number of periods followed.
  VectorXd ended = VectorXd::Zero(horizon + 1);
  VectorXd lost = VectorXd::Zero(horizon + 1);
  for (Index i = 0; i < followUp.size(); ++i) {
    (followUp.events[i] == 1 ? ended : lost)[std::min(followUp.periods[i], horizon)] += copies[i];
  }
  // A case lost before its first outcome lowers every chance of being followed alike, which changes nothing.
  VectorXd followed = VectorXd::Ones(horizon + 1);
  double remaining = copies.sum() - lost[0];
  for (int period = 1; period < horizon; ++period) {
    remaining -= ended[period];
    followed[period + 1] = followed[period] * (remaining > 0 ? 1 - lost[period] / remaining : 1);
    remaining -= lost[period];
  }
  VectorXd weights = VectorXd::Zero(followUp.size());
  double known = 0;
  for (Index i = 0; i < followUp.size(); ++i) {
    if (!followUp.knownAt(i, horizon) || copies[i] == 0) continue;
    weights[i] = copies[i] / followed[std::min(followUp.periods[i], horizon)];
    known += copies[i];
  }
  return known > 0 ? weights * (known / weights.sum()) : weights;
}

}  // namespace exitcast
