#pragma once

#include "bindings/calls.h"
#include "srem/fit/posterior.h"

namespace exitcast::js {

template <>
inline constexpr std::array kNames<Link>{"logit", "cloglog"};
template <>
inline constexpr std::array kNames<ScoreTerm>{"none", "first_score", "met_rule", "score"};
template <>
inline constexpr std::array kNames<Shared>{"none", "intercept", "interceptAndSlope"};
template <>
inline constexpr std::array kNames<Priors>{"default", "study", "none"};
template <>
inline constexpr std::array kNames<FitStop>{"converged", "iterationLimit", "noMaximum", "badStart", "separated"};

// A normal approximation of the posterior of the unconstrained parameters.
struct Approximation {
  VectorXd mode;
  MatrixXd covariance;
};

}  // namespace exitcast::js
