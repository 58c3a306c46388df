#pragma once

#include <cmath>
#include <numbers>

namespace exitcast {

inline constexpr double kLogTwoPi = 1.8378770664093454836;

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }
inline double logit(double p) { return std::log(p) - std::log1p(-p); }
// log(1 + exp(x)) without overflow.
inline double softplus(double x) { return std::fmax(x, 0) + std::log1p(std::exp(-std::abs(x))); }

// Log odds times this give about the mean chance when they carry normal noise (Zeger, Liang and Albert 1988).
inline double logisticAttenuation(double variance) { return 1 / std::sqrt(1 + 0.346 * variance); }

inline double normalDensity(double z) { return std::exp(-0.5 * (z * z + kLogTwoPi)); }
inline double normalCdf(double z) { return 0.5 * std::erfc(-z / std::numbers::sqrt2); }

// For p strictly between 0 and 1.
inline double normalQuantile(double p) {
  const double tail = std::fmin(p, 1 - p);
  // Abramowitz and Stegun 26.2.22 is good to 3e-3; each Halley step triples the digits.
  const double root = std::sqrt(-2 * std::log(tail));
  double z = (2.30753 + 0.27061 * root) / (1 + root * (0.99229 + 0.04481 * root)) - root;
  for (int step = 0; step < 2; ++step) {
    const double newton = (normalCdf(z) - tail) / normalDensity(z);
    z -= newton / (1 + 0.5 * z * newton);
  }
  return p < 0.5 ? z : -z;
}

}  // namespace exitcast
