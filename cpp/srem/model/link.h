#pragma once

#include "numerics/distributions.h"
#include "numerics/dual.h"
#include "numerics/pair.h"
#include "srem/model/model.h"

namespace exitcast {

// The probability of one period's outcome, and the first four derivatives of its log in the linear predictor.
template <class Scalar>
struct Outcome {
  Scalar probability, first, second, third, fourth;
};

// Both links take exp(linear predictor), which costs a multiplication rather than an exp per node.
struct Logit {
  // The trapezoid rule's error falls as exp(-2 pi d / step), where d is how far off the real line the
  // integrand is analytic: pi for this link, and pi / 2 for the next.
  static constexpr double kStep = 0.9;
  // A predictor at which the chance of staying, for several periods running, is still a number above zero.
  static constexpr double kHighestStart = 40;

  template <class Scalar>
  static Outcome<Scalar> outcome(Scalar odds, bool exited) {
    const Scalar stay = 1.0 / (1.0 + odds);
    const Scalar leave = odds * stay;
    const Scalar spread = leave * stay;
    return {exited ? leave : stay, exited ? stay : -leave, -spread, spread * (leave - stay),
            spread * (6.0 * spread - 1.0)};
  }
};

struct Cloglog {
  static constexpr double kStep = 0.35;
  static constexpr double kHighestStart = 4;

  template <class Scalar>
  static Outcome<Scalar> outcome(Scalar rate, bool exited) {
    const Scalar stay = exp(-rate);
    if (!exited) return {stay, -rate, -rate, -rate, -rate};
    const Scalar leave = -expm1(-rate);
    const Scalar first = rate * stay / leave;
    const Scalar rest = 1.0 - rate - first;
    const Scalar second = first * rest;
    const Scalar third = second * rest - first * (rate + second);
    return {leave, first, second, third, third * rest - 2.0 * second * (rate + second) - first * (rate + third)};
  }
};

inline double exitChance(Link link, double predictor) {
  return link == Link::kLogit ? logistic(predictor) : -std::expm1(-std::exp(predictor));
}

inline double stayChance(Link link, double predictor) {
  return link == Link::kLogit ? logistic(-predictor) : std::exp(-std::exp(predictor));
}

}  // namespace exitcast
