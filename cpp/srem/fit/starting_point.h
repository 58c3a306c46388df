#pragma once

#include "srem/fit/prior.h"

namespace exitcast {

struct StartingPoint {
  VectorXd point;
  // A guess at minus the log-likelihood's Hessian. It only sets the size of the first steps.
  MatrixXd curvature;
};

// Least squares for growth, a typical split of what that leaves, and a hazard of one half.
StartingPoint startingPoint(const PackedData& data, const Scales& scales);

// Where the rule all but decides exit, the hazard's mode lies far out, and an optimiser would creep there a unit at a
// time. This moves `start` to the mode of the hazard's own logistic regression, which has few distinct cases.
void startAtExitRates(const PackedData& data, const Prior& prior, StartingPoint& start);

}  // namespace exitcast
