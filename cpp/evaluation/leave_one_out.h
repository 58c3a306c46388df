#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// A sum over units, with the standard error that their spread gives it.
struct Total {
  double estimate = kMissing;
  double se = kMissing;
};

Total totalOf(const VectorXd& terms);

struct LeaveOneOut {
  // Per unit: minus twice the log density of its data, given everyone else's. LOOIC is their total.
  VectorXd deviances;
  VectorXd paretoK;
  double effectiveParameters = 0;
};

// PSIS-LOO (Vehtari, Gelman and Gabry 2017). `logLikelihoods` has a row per draw and a column per unit.
// `logCorrections` is the log of the posterior over the density that each draw came from, up to a constant
// (Magnusson, Andersen, Jonasson and Vehtari 2019): zeros for draws of the posterior itself.
LeaveOneOut leaveOneOut(const Eigen::MatrixXf& logLikelihoods, const VectorXd& logCorrections);

}  // namespace exitcast
