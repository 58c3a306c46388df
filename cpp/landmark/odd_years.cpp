#include "landmark/odd_years.h"

#include "numerics/positive_definite.h"

namespace exitcast {

VectorXi findOddYears(const YearEffects& years) {
  const Index count = years.year.size();
  require(years.effect.size() == count && years.suspect.size() == count && years.covariance.rows() == count &&
              years.covariance.cols() == count,
          "each year needs its effect");
  // SDs, as shares of a test's scatter: of an ordinary year, of the drift in a year, and of what is left free.
  constexpr double kUsualVariation = 0.12;
  constexpr double kUsualDrift = 0.06;
  constexpr double kFree = 100;
  // In standard errors.
  constexpr double kOdd = 3;
  constexpr double kOddIfSuspect = 2;

  const VectorXd drift = kUsualDrift * (years.year.array() - years.year.mean());
  MatrixXd covariance = years.covariance / (years.scatter * years.scatter) + drift.lazyProduct(drift.transpose());
  covariance.array() += kFree * kFree;
  covariance.diagonal().array() += kUsualVariation * kUsualVariation;
  std::vector<int> odd;
  for (Index ordinary = count; ordinary >= 2; --ordinary) {
    const MatrixXd precision = invertPositiveDefinite(covariance).matrix;
    const VectorXd pulls = precision.lazyProduct(years.effect) / years.scatter;
    int oddest = -1;
    double largest = 1;
    for (int at = 0; at < count; ++at) {
      const bool suspect = years.suspect[at] == 1;
      const double size = std::abs(pulls[at]) / std::sqrt(precision(at, at)) / (suspect ? kOddIfSuspect : kOdd);
      if (size > largest && (suspect || ordinary > 2)) std::tie(oddest, largest) = std::pair(at, size);
    }
    if (oddest < 0) break;
    odd.push_back(oddest);
    covariance(oddest, oddest) += kFree * kFree;
  }
  return toVector(odd);
}

}  // namespace exitcast
