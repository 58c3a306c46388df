#pragma once

#include <vector>

#include "numerics/summaries.h"

namespace exitcast {

// Entry i is for the end of period i + 1, up to the last period that anyone was followed through.
struct SurvivalCurve {
  VectorXd atRisk;
  std::vector<Range> surviving;
  // The first period by whose end half have had the event, or zero if there is none.
  int median = 0;
  // The same for each end of the curve's range (Brookmeyer and Crowley 1982).
  int earliestMedian = 0;
  int latestMedian = 0;
};

// Kaplan-Meier in whole periods, with Greenwood's variance on the log-log scale. `periods` counts those whose
// outcome is known; `events` is 1 where the last of them ended in the event. `tail` lies beyond each end of a range.
// `unseen`, if given, counts each case's first periods in which it was not yet followed: left truncation.
SurvivalCurve kaplanMeier(const VectorXi& periods, const VectorXi& events, double tail = kRangeTail,
                          const VectorXi& unseen = {});

}  // namespace exitcast
