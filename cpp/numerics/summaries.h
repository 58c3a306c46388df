#pragma once

#include <span>
#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

// Ranges hold 80%: this much lies beyond each end.
inline constexpr double kRangeTail = 0.1;

struct Range {
  double estimate = kMissing;
  double low = kMissing;
  double high = kMissing;
};

struct Moments {
  double mean = 0;
  double sd = 0;
};

// Missing values are skipped.
Moments momentsOf(std::span<const double> values);

// Linear interpolation between order statistics (Hyndman and Fan's type 7).
double quantileOfSorted(std::span<const double> sorted, double probability);

// The range of `draws`, widened if need be to hold `estimate`.
Range rangeAround(double estimate, VectorXd draws);

// The mean and range of an equal mixture of normal distributions.
Range mixtureRange(const VectorXd& means, const VectorXd& variances);

// A row of quantiles per group, missing for a group without values. Missing values are skipped.
RowMatrix quantilesByGroup(const VectorXd& values, const VectorXi& group, Index groups, const VectorXd& probabilities);

}  // namespace exitcast
