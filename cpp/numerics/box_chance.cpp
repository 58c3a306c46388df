#include "numerics/box_chance.h"

#include <algorithm>

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast {

// Genz's separation of variables, on a lattice.
double boxChance(const MatrixXd& covariance, const VectorXd& low, const VectorXd& high) {
  constexpr int kPoints = 47;
  constexpr int kGenerator = 13;
  constexpr double kNegligible = 1e-5;
  const Index size = low.size();
  VectorXd alone(size);
  std::vector<Index> order;
  for (Index i = 0; i < size; ++i) {
    const double sd = std::sqrt(covariance(i, i));
    alone[i] = normalCdf(high[i] / sd) - normalCdf(low[i] / sd);
    // The tightest limits go first, which leaves the least to the lattice.
    order.insert(std::ranges::find_if(order, [&](Index other) { return alone[other] > alone[i]; }), i);
  }
  if (alone.minCoeff() < kNegligible) return 0;

  MatrixXd ordered(size, size);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < size; ++j) ordered(i, j) = covariance(order[i], order[j]) * (i == j ? 1 + 1e-7 : 1);
  }
  const MatrixXd factor = choleskyFactor(ordered);
  VectorXd drawn(size);
  double total = 0;
  for (int point = 0; point < kPoints; ++point) {
    double chance = 1;
    for (Index i = 0, place = point; i < size; ++i, place = place * kGenerator % kPoints) {
      double centre = 0;
      for (Index j = 0; j < i; ++j) centre += factor(i, j) * drawn[j];
      const double below = normalCdf((low[order[i]] - centre) / factor(i, i));
      const double within = normalCdf((high[order[i]] - centre) / factor(i, i)) - below;
      chance *= within;
      // Folding the unit interval makes the integrand periodic, as a lattice needs.
      const double share = std::abs(2 * (static_cast<double>(place) + 0.25) / kPoints - 1);
      if (i + 1 < size) drawn[i] = normalQuantile(std::clamp(below + share * within, 1e-12, 1 - 1e-12));
    }
    total += chance;
  }
  return total / kPoints;
}

}  // namespace exitcast
