#include "evaluation/year_variation.h"

#include <algorithm>

#include "numerics/random.h"
#include "numerics/summaries.h"

namespace exitcast {
namespace {

constexpr int kFewestCases = 30;
// A normal prior with SD 3 keeps a year without exits finite.
constexpr double kShiftPrecision = 1.0 / 9;

struct Shift {
  double value = 0;
  double variance = 0;
};

Shift fitShift(const PastForecasts& past, int year) {
  Shift shift;
  for (int iteration = 0; iteration < 30; ++iteration) {
    const double oddsRatio = std::exp(shift.value);
    double slope = -kShiftPrecision * shift.value;
    double curvature = kShiftPrecision;
    for (Index i = 0; i < past.year.size(); ++i) {
      if (past.year[i] != year) continue;
      const double chance = past.chances[i] * oddsRatio / (1 + past.chances[i] * (oddsRatio - 1));
      slope += past.outcomes[i] - chance;
      curvature += chance * (1 - chance);
    }
    shift = {.value = shift.value + std::clamp(slope / curvature, -1.0, 1.0), .variance = 1 / curvature};
    if (std::abs(slope / curvature) < 1e-9) break;
  }
  return shift;
}

double medianOf(const VectorXd& values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return quantileOfSorted(sorted, 0.5);
}

}  // namespace

VectorXd pastYearShifts(const PastForecasts& past) {
  require(past.chances.size() == past.year.size() && past.outcomes.size() == past.year.size() &&
              allWithin(past.year, 0, 1000),
          "each forecast needs an outcome and a year");
  std::vector<double> values;
  std::vector<double> noise;
  for (int year = 0; past.year.size() > 0 && year <= past.year.maxCoeff(); ++year) {
    if ((past.year.array() == year).count() < kFewestCases) continue;
    const Shift shift = fitShift(past, year);
    values.push_back(shift.value);
    noise.push_back(shift.variance);
  }
  if (values.size() < 2) return {};
  const double variance = std::max(0.0, std::pow(momentsOf(values).sd, 2) - momentsOf(noise).mean);
  return toVector(values).array() * (variance / (variance + toVector(noise).array())).sqrt();
}

MatrixXd drawYearShifts(const VectorXd& pastShifts, Index yearsAhead, Index draws, std::uint64_t seed) {
  if (pastShifts.size() == 0) return MatrixXd::Zero(yearsAhead, draws);
  const double robustSd = medianOf((pastShifts.array() - medianOf(pastShifts)).abs()) / normalQuantile(0.75);
  Random random(seed);
  MatrixXd shifts =
      robustSd / std::sqrt(static_cast<double>(pastShifts.size())) * random.balancedNormals(yearsAhead, draws);
  for (Index ahead = 0; ahead < yearsAhead; ++ahead) {
    const VectorXi order = random.permutation(draws);
    for (Index draw = 0; draw < draws; ++draw) shifts(ahead, draw) += pastShifts[order[draw] % pastShifts.size()];
  }
  return shifts;
}

}  // namespace exitcast
