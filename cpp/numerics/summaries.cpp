#include "numerics/summaries.h"

#include <algorithm>

#include "numerics/tabulated.h"

namespace exitcast {
namespace {

double mixtureQuantile(const VectorXd& means, const VectorXd& sds, double probability) {
  const VectorXd own = means + normalQuantile(probability) * sds;
  double low = own.minCoeff();
  double high = own.maxCoeff();
  const Eigen::ArrayXd perSd = sds.cwiseInverse();
  Eigen::ArrayXd below;
  for (int halving = 0; halving < 20; ++halving) {
    const double middle = (low + high) / 2;
    below = (middle - means.array()) * perSd;
    tabulatedNormalCdf().applyTo(below);
    (below.mean() < probability ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

Moments momentsOf(std::span<const double> values) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const double value : values) {
    if (isMissing(value)) continue;
    const double deviation = value - mean;
    mean += deviation / ++count;
    squares += deviation * (value - mean);
  }
  return {.mean = mean, .sd = count > 1 ? std::sqrt(squares / (count - 1)) : 0};
}

double quantileOfSorted(std::span<const double> sorted, double probability) {
  if (sorted.empty()) return kMissing;
  const double position = probability * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   position - static_cast<double>(below));
}

Range rangeAround(double estimate, VectorXd draws) {
  const std::span<double> all(draws.data(), static_cast<size_t>(draws.size()));
  if (all.empty()) return {.estimate = estimate, .low = estimate, .high = estimate};
  // Only the tails are sorted, which is several times quicker.
  const auto tail =
      std::min(std::ssize(all), static_cast<std::ptrdiff_t>(kRangeTail * static_cast<double>(all.size())) + 2);
  const auto endOf = [&](const auto& order) {
    std::ranges::sort(all.first(tail), order);
    for (double& value : all.subspan(tail)) {
      if (!order(value, all[tail - 1])) continue;
      std::swap(value, all[tail - 1]);
      for (auto at = tail - 1; at > 0 && order(all[at], all[at - 1]); --at) std::swap(all[at], all[at - 1]);
    }
    return quantileOfSorted(all, kRangeTail);
  };
  const double low = endOf(std::less());
  return {.estimate = estimate, .low = std::min(estimate, low), .high = std::max(estimate, endOf(std::greater()))};
}

Range mixtureRange(const VectorXd& means, const VectorXd& variances) {
  const VectorXd sds = variances.cwiseMax(1e-30).cwiseSqrt();
  return {.estimate = means.mean(),
          .low = mixtureQuantile(means, sds, kRangeTail),
          .high = mixtureQuantile(means, sds, 1 - kRangeTail)};
}

RowMatrix quantilesByGroup(const VectorXd& values, const VectorXi& group, Index groups, const VectorXd& probabilities) {
  require(group.size() == values.size() && allWithin(group, 0, groups), "each value needs a group");
  require((probabilities.array() >= 0 && probabilities.array() <= 1).all(), "probabilities lie in [0, 1]");
  std::vector<std::vector<double>> members(groups);
  for (Index i = 0; i < values.size(); ++i) {
    if (!isMissing(values[i])) members[group[i]].push_back(values[i]);
  }
  RowMatrix result(groups, probabilities.size());
  for (Index g = 0; g < groups; ++g) {
    std::ranges::sort(members[g]);
    for (Index p = 0; p < probabilities.size(); ++p) result(g, p) = quantileOfSorted(members[g], probabilities[p]);
  }
  return result;
}

}  // namespace exitcast
