#include "landmark/grade_norms.h"

#include <algorithm>
#include <map>

#include "numerics/distributions.h"
#include "numerics/summaries.h"

namespace exitcast {
namespace {

constexpr size_t kFewestForANorm = 10;

// From the wider of two spans, since half of a grade can share one score.
double spreadOf(const std::vector<double>& sorted) {
  const auto within = [&](double tail) {
    return (quantileOfSorted(sorted, 1 - tail) - quantileOfSorted(sorted, tail)) / (-2 * normalQuantile(tail));
  };
  return std::fmax(within(0.25), within(0.1));
}

auto countAtLowest(const std::vector<double>& sorted) {
  return std::ranges::upper_bound(sorted, sorted.front()) - sorted.begin();
}

}  // namespace

std::vector<std::optional<GradeNorm>> findGradeNorms(const VectorXd& scores, const VectorXi& grade, Index grades) {
  require(grade.size() == scores.size() && allWithin(grade, 0, grades), "each score needs a grade");
  // In SDs from the grade's median.
  constexpr double kFence = 5;
  constexpr double kNearestFloor = 3;
  // A grade's own spread counts for half with this many scores.
  constexpr double kHalfTrusted = 100;
  constexpr int kFewestInAHeap = 3;

  std::vector<std::vector<double>> byGrade(grades);
  for (Index row = 0; row < scores.size(); ++row) {
    if (!isMissing(scores[row])) byGrade[grade[row]].push_back(scores[row]);
  }
  double spreads = 0;
  double count = 0;
  std::map<double, std::ptrdiff_t> atLowest;
  for (std::vector<double>& own : byGrade) {
    if (own.size() < kFewestForANorm) continue;
    std::ranges::sort(own);
    spreads += static_cast<double>(own.size()) * spreadOf(own);
    count += static_cast<double>(own.size());
    atLowest[own.front()] += countAtLowest(own);
  }

  std::vector<std::optional<GradeNorm>> norms(grades);
  for (Index at = 0; at < grades && spreads > 0; ++at) {
    const std::vector<double>& own = byGrade[at];
    if (own.size() < kFewestForANorm) continue;
    const auto size = static_cast<double>(own.size());
    const double spread = std::lerp(spreads / count, spreadOf(own), size / (size + kHalfTrusted));
    const double median = quantileOfSorted(own, 0.5);
    const double justAbove = own.front() + spread / 8;
    const bool isHeap = atLowest[own.front()] >= kFewestInAHeap && own.front() < median - kNearestFloor * spread &&
                        std::ranges::upper_bound(own, justAbove) - own.begin() < 2 * countAtLowest(own);
    const double step = std::pow(10.0, std::floor(std::log10(spread / 16)));
    norms[at] = {.median = step * std::round(median / step),
                 .spread = step * std::round(spread / step),
                 .low = step * std::floor(std::fmax(median - kFence * spread, isHeap ? justAbove : -kInfinity) / step),
                 .high = step * std::ceil((median + kFence * spread) / step)};
  }
  return norms;
}

}  // namespace exitcast
