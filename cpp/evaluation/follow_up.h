#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// What became of the cases that were forecast, in whole periods after the forecast.
struct FollowUp {
  // How many periods have a known outcome, and whether the last of them ended in the event.
  VectorXi periods;
  VectorXi events;

  [[nodiscard]] Index size() const { return periods.size(); }
  void check() const;
  // An event in the horizon's own period counts.
  [[nodiscard]] bool eventBy(Index i, int horizon) const { return events[i] == 1 && periods[i] <= horizon; }
  [[nodiscard]] bool knownAt(Index i, int horizon) const { return events[i] == 1 || periods[i] >= horizon; }
};

// Inverse probability of censoring weights (Graf and others 1999), by Kaplan-Meier: a case whose outcome at the
// horizon is unknown gets none, and those followed for as long stand in for it. Without them early events, which
// escape censoring, would count for too much. Each case is taken `copies` times. The weights add up to the
// number of known outcomes, so they are plain counts when nobody is censored after the first period.
VectorXd censoringWeights(const FollowUp& followUp, int horizon, const VectorXd& copies);

}  // namespace exitcast
