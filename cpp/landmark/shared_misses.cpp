#include "landmark/shared_misses.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace exitcast {
namespace {

struct Group {
  double count = 0;
  double sum = 0;

  void add(double miss) {
    ++count;
    sum += miss;
  }
  [[nodiscard]] double mean() const { return sum / count; }
};

template <class Key>
using Groups = std::map<Key, Group>;

// The share of `variance` that lies between groups, by the method of moments. A group's mean over the years was
// fitted, so its misses show only `shown` of its luck: none with one pair of years, when the prior is all there is.
template <class Key>
double shareBetween(const Groups<Key>& groups, double variance, double shown, double usualSd) {
  constexpr double kPriorGroups = 4;
  constexpr double kLargest = 0.1;
  const double usual = usualSd * usualSd;
  double excess = kPriorGroups * usual;
  double weights = kPriorGroups;
  for (const auto& [key, group] : groups) {
    const double weight = std::pow(usual / (usual + 1 / group.count), 2);
    excess += weight * (group.mean() * group.mean() / variance - shown / group.count);
    weights += weight * shown;
  }
  return std::clamp(excess / weights, 0.0, kLargest);
}

}  // namespace

SharedShares estimateShares(const std::vector<PlacedMiss>& misses) {
  constexpr double kUsualYearSd = 0.17;
  constexpr double kUsualGroupSd = 0.14;
  // A mean of few tests is unsure too. The priors count as some tests more.
  constexpr double kPriorTests = 50;
  constexpr double kGrades = 10;

  Groups<int> years;
  double squares = 1;
  for (const PlacedMiss& miss : misses) {
    years[miss.year].add(miss.size);
    squares += miss.size * miss.size;
  }
  Groups<std::pair<int, int>> grades;
  Groups<std::pair<int, int>> schools;
  for (const auto& [year, grade, school, size] : misses) {
    grades[{year, grade}].add(size - years[year].mean());
    schools[{year, school}].add(size - years[year].mean());
  }
  const auto tests = static_cast<double>(misses.size());
  // One over the number of years, where a thin year counts for less.
  double fitted = years.empty() ? 1 : 0;
  for (const auto& [year, group] : years) fitted += std::pow(group.count / tests, 2);
  const auto shareOf = [&](const auto& groups, double usualSd) {
    return (1 + fitted) * shareBetween(groups, squares / (tests + 1), 1 - fitted, usualSd);
  };
  return {.year = shareOf(years, kUsualYearSd) + 1 / (tests + kPriorTests),
          .grade = shareOf(grades, kUsualGroupSd) + kGrades / (tests + kPriorTests),
          .school = shareOf(schools, kUsualGroupSd)};
}

}  // namespace exitcast
