#pragma once

#include "srem/likelihood/likelihood.h"

namespace exitcast {

// With several scores there are over a hundred parameters, and the exact Hessian costs a gradient for each.
// Given enough students, the outer product of their own gradients estimates it well for the cost of a few.
bool suitsOuterProduct(const PackedData& data);

// That estimate of minus the log-likelihood's Hessian. Each school's effects are integrated out of it, and
// the schools' covariance gets its expected information.
MatrixXd outerProductInformation(Likelihood& likelihood, const VectorXd& point,
                                 const Progress& progress = ignoreProgress);

}  // namespace exitcast
