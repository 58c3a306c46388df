#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "numerics/dual.h"
#include "srem/model/link.h"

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

// An optimiser needs a value that is smooth to many digits. A mean over draws cannot tell an error of 0.01.
enum class Precision : std::uint8_t { kFull, kForDraws };

// How far the mean can move before the integral is much changed.
double smoothScale(Link link, double variance);

// Adaptive trapezoid quadrature: the step follows the variance, and nodes are added outwards until the
// integrand, which has one peak, has died away.
template <class Scalar>
class ExitIntegrator {
 public:
  explicit ExitIntegrator(Link link, Precision precision = Precision::kFull)
      : link_(link), negligible_(precision == Precision::kFull ? 2e-9 : 1e-4) {}

  void integrate(const ExitHistory<Scalar>& history, Scalar* integral);

 private:
  // Plain numbers go two nodes at a time.
  static constexpr bool kPaired = std::is_same_v<Scalar, double>;
  using Nodes = std::conditional_t<kPaired, Pair, Scalar>;
  using Densities = std::conditional_t<kPaired, Pair, double>;

  void centreOn(const ExitHistory<Scalar>& history, Scalar latent);
  template <class LinkFunction>
  void sumNodes(const ExitHistory<Scalar>& history);
  template <class LinkFunction>
  double addNodes(const ExitHistory<Scalar>& history, Nodes multiplier, Densities density);

  Link link_;
  // A node is the last when its height has fallen to this share of the peak's.
  double negligible_;
  std::vector<Scalar> centralOdds_;
  std::vector<Outcome<Nodes>> outcomes_;

  // In the integral's order, but derivatives of the probability rather than of its log. Zero between calls.
  std::vector<Nodes> sums_;
};

}  // namespace exitcast
