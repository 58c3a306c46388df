#pragma once

#include "numerics/distributions.h"
#include "numerics/intervals.h"
#include "srem/model/parameters.h"

namespace exitcast {

// Normal intervals, taken on the log of an SD and the atanh of a correlation so that they stay in bounds.
inline std::vector<Range> laplaceIntervals(const Layout& layout, const VectorXd& estimates,
                                           const VectorXd& standardErrors) {
  require(estimates.size() == layout.size() && standardErrors.size() == layout.size(), "the fit must match the model");
  const VectorXd reach = -normalQuantile(kIntervalTail) * standardErrors;
  std::vector<Range> result;
  result.reserve(layout.size());
  for (Index at = 0; at < layout.coefficients(); ++at) {
    result.push_back({.estimate = estimates[at], .low = estimates[at] - reach[at], .high = estimates[at] + reach[at]});
  }
  for (const CovarianceBlock& block : layout.covariances()) {
    for (Index at = block.start; at < block.end(); ++at) {
      const double value = estimates[at];
      const auto endAt = [&](double step) {
        return at < block.start + block.size ? value * std::exp(step / value)
                                             : std::tanh(std::atanh(value) + step / (1 - value * value));
      };
      result.push_back({.estimate = value, .low = endAt(-reach[at]), .high = endAt(reach[at])});
    }
  }
  return result;
}

}  // namespace exitcast
