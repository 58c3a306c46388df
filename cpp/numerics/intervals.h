#pragma once

#include "numerics/summaries.h"

namespace exitcast {

// Intervals for what is estimated hold 90%: this much lies beyond each end. A forecast's range holds 80%.
inline constexpr double kIntervalTail = 0.05;

// Missing draws are skipped.
Range intervalAround(double estimate, const VectorXd& draws);

// Wilson's interval for a share of `cases`, which may be an effective number.
Range shareInterval(double share, double cases);

// With normal intervals. Missing values are skipped, and a group of fewer than two is missing.
std::vector<Range> meansByGroup(const VectorXd& values, const VectorXi& group, Index groups);

inline Moments momentsOfVector(const VectorXd& values) {
  return momentsOf({values.data(), static_cast<size_t>(values.size())});
}

// The places of `values`, from the smallest up. Ties keep their order.
std::vector<int> ascendingOrder(const VectorXd& values);

}  // namespace exitcast
