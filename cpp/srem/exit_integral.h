#pragma once

#include <span>
#include <vector>

#include "numerics/dual.h"
#include "srem/link.h"

namespace exitcast {

// One student's outcomes. Given the scores, the latent part of the hazard is normal with this mean and variance.
template <class Scalar>
struct ExitHistory {
  // The rest of each period's linear predictor.
  std::span<const Scalar> offsets;
  bool endsInExit = false;
  Scalar mean = 0;
  Scalar variance = 0;
};

// An integral is H, the log probability of the outcomes, and its first four derivatives in the mean. Then,
// for each period, come the derivatives of H, H' and H'' in that period's offset.
inline constexpr int kMeanDerivatives = 5;
inline constexpr int kOffsetDerivatives = 3;
inline constexpr int integralSize(int periods) { return kMeanDerivatives + kOffsetDerivatives * periods; }

// Adaptive trapezoid quadrature: the step follows the variance, and nodes are added outwards until the
// integrand, which has one peak, has died away.
template <class Scalar>
class ExitIntegrator {
 public:
  explicit ExitIntegrator(Link link) : link_(link) {}

  void integrate(const ExitHistory<Scalar>& history, Scalar* integral);

 private:
  template <class LinkFunction>
  void sumNodes(const ExitHistory<Scalar>& history, Scalar* sums);
  template <class LinkFunction>
  double addNode(bool endsInExit, Scalar multiplier, double density, Scalar* sums);

  Link link_;
  std::vector<Scalar> centralOdds_;
  std::vector<Outcome<Scalar>> outcomes_;
};

// Integrals of duals by the chain rule. Each student's Jacobian is worked out at the first call and reused
// for every direction, so later calls must bring the same values.
class LinearisedIntegrator {
 public:
  LinearisedIntegrator(Link link, size_t students) : exact_(link), start_(students, kNotYet) {}

  void integrate(size_t student, const ExitHistory<Dual>& history, Dual* integral);

 private:
  static constexpr size_t kNotYet = static_cast<size_t>(-1);

  void linearise(const ExitHistory<Dual>& history);

  ExitIntegrator<Dual> exact_;
  std::vector<size_t> start_;
  // Per student: the integral, its derivative in each offset, and its derivative in the variance.
  std::vector<double> tables_;
  std::vector<Dual> offsets_;
  std::vector<Dual> integral_;
};

}  // namespace exitcast
