#include "numerics/intervals.h"

#include <algorithm>
#include <numeric>

#include "numerics/distributions.h"

namespace exitcast {

Range intervalAround(double estimate, const VectorXd& draws) {
  std::vector<double> sorted(draws.begin(), draws.end());
  std::erase_if(sorted, isMissing);
  std::ranges::sort(sorted);
  return {.estimate = estimate,
          .low = quantileOfSorted(sorted, kIntervalTail),
          .high = quantileOfSorted(sorted, 1 - kIntervalTail)};
}

Range shareInterval(double share, double cases) {
  if (!(cases > 0)) return {};
  const double pull = std::pow(normalQuantile(kIntervalTail), 2) / cases;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return {.estimate = share, .low = std::fmax(0, centre - reach), .high = std::fmin(1, centre + reach)};
}

std::vector<Range> meansByGroup(const VectorXd& values, const VectorXi& group, Index groups) {
  require(group.size() == values.size() && allWithin(group, 0, groups), "each value needs a group");
  std::vector<std::vector<double>> members(groups);
  for (Index i = 0; i < values.size(); ++i) {
    if (!isMissing(values[i])) members[group[i]].push_back(values[i]);
  }
  std::vector<Range> result(groups);
  for (Index g = 0; g < groups; ++g) {
    if (members[g].size() < 2) continue;
    const auto [mean, sd] = momentsOf(members[g]);
    const double reach = -normalQuantile(kIntervalTail) * sd / std::sqrt(static_cast<double>(members[g].size()));
    result[g] = {.estimate = mean, .low = mean - reach, .high = mean + reach};
  }
  return result;
}

std::vector<int> ascendingOrder(const VectorXd& values) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int a, int b) { return values[a] < values[b] || (values[a] == values[b] && a < b); });
  return order;
}

}  // namespace exitcast
