#include "planning/growth.h"

#include <algorithm>
#include <vector>

#include "numerics/distributions.h"
#include "numerics/intervals.h"

namespace exitcast {

Range medianGrowthPercentile(const VectorXd& surprises) {
  constexpr double kLowest = 1;
  constexpr double kHighest = 99;
  std::vector<double> percentiles;
  for (const double surprise : surprises) {
    if (!isMissing(surprise)) percentiles.push_back(std::clamp(100 * normalCdf(surprise), kLowest, kHighest));
  }
  if (percentiles.empty()) return {};
  std::ranges::sort(percentiles);
  // The number below the true median is binomial, with an SD of half the root of the count.
  const auto count = static_cast<double>(percentiles.size());
  const double ranks = -normalQuantile(kIntervalTail) * std::sqrt(count) / 2;
  const double median = quantileOfSorted(percentiles, 0.5);
  if (2 * ranks > count - 1) return {.estimate = median, .low = kLowest, .high = kHighest};
  const double reach = ranks / (count - 1);
  return {.estimate = median,
          .low = quantileOfSorted(percentiles, 0.5 - reach),
          .high = quantileOfSorted(percentiles, 0.5 + reach)};
}

}  // namespace exitcast
