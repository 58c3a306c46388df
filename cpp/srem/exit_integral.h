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
constexpr int integralSize(int periods) { return kMeanDerivatives + kOffsetDerivatives * periods; }

// Adaptive trapezoid quadrature: the step follows the variance, and nodes are added outwards until the
// integrand, which has one peak, has died away.
template <class Scalar>
class ExitIntegrator {
 public:
  explicit ExitIntegrator(Link link) : link_(link) {}

  void integrate(const ExitHistory<Scalar>& history, Scalar* integral);

  // The pieces, for those who keep nodes to use again. `sums` are in the integral's order, but are derivatives
  // of the probability until `takeLogs`.
  static constexpr double kNegligible = 2e-9;
  [[nodiscard]] double stepInSds(double variance) const;
  void addNodeAt(const ExitHistory<Scalar>& history, Scalar latent, Scalar* sums);
  static void takeLogs(Scalar* sums, int periods);

 private:
  void centreOn(const ExitHistory<Scalar>& history, Scalar latent);
  template <class LinkFunction>
  void sumNodes(const ExitHistory<Scalar>& history, Scalar* sums);
  template <class LinkFunction>
  double addNode(bool endsInExit, Scalar multiplier, double density, Scalar* sums);

  Link link_;
  std::vector<Scalar> centralOdds_;
  std::vector<Outcome<Scalar>> outcomes_;
};

}  // namespace exitcast
