#pragma once

#include <vector>

#include "reference/adjustment.h"
#include "srem/predict/forecast_summary.h"

namespace exitcast {

// Per spring, as in `Forecast`. They are missing from the first spring that a forecaster cannot reach.
struct SpringChances {
  VectorXd exitBy;
  VectorXd meetsRuleBy;
};

struct WeightedChances {
  double weight = 1;
  SpringChances chances;
};

struct PoolRequests {
  // Request i has springs firstSpring[i] up to firstSpring[i + 1].
  VectorXi firstSpring;
  // Of each request's last test.
  VectorXi school;
  VectorXi grade;
};

// Throws unless `firstSpring` divides so many springs among so many requests, with `kMostSprings` each at most.
void checkRuns(const VectorXi& firstSpring, Index requests, Index springs);

// Each spring's hazard is the weighted mean of those of the forecasters that reach it. Ranges and totals then follow
// from what students have in common. The figures about first springs' scores are left empty.
Forecast poolForecasts(const std::vector<WeightedChances>& parts, const PoolRequests& requests,
                       const CommonVariances& common, const Eigen::MatrixXi& groups);

}  // namespace exitcast
