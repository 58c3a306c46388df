#include "numerics/nuts.h"

#include <optional>

namespace exitcast {
namespace {

// A whitened density turns within three or four doublings.
constexpr int kMostDoublings = 8;
constexpr double kDivergentEnergy = 1000;

struct PhasePoint {
  ChainState state;
  VectorXd momentum;

  [[nodiscard]] double energy() const { return 0.5 * momentum.squaredNorm() - state.logDensity; }
};

// A run of leapfrog steps, and the point drawn from it.
struct Subtree {
  VectorXd firstMomentum;
  VectorXd lastMomentum;
  VectorXd momentumSum;
  double logWeight = 0;
  ChainState chosen;
};

Subtree leafOf(const PhasePoint& point, double logWeight) {
  return {.firstMomentum = point.momentum,
          .lastMomentum = point.momentum,
          .momentumSum = point.momentum,
          .logWeight = logWeight,
          .chosen = point.state};
}

bool makesUTurn(const VectorXd& first, const VectorXd& last, const VectorXd& sum) {
  return first.dot(sum) <= 0 || last.dot(sum) <= 0;
}

// Appends `later`, and says whether the whole may still grow. On a nearly normal density a test of the ends
// alone can miss a full circle, so each half is also tested with its neighbour's nearest point.
bool append(Subtree& earlier, const Subtree& later) {
  const bool turnsAtSeam =
      makesUTurn(earlier.firstMomentum, later.firstMomentum, earlier.momentumSum + later.firstMomentum) ||
      makesUTurn(earlier.lastMomentum, later.lastMomentum, earlier.lastMomentum + later.momentumSum);
  earlier.lastMomentum = later.lastMomentum;
  earlier.momentumSum += later.momentumSum;
  earlier.logWeight += softplus(later.logWeight - earlier.logWeight);
  return !turnsAtSeam && !makesUTurn(earlier.firstMomentum, earlier.lastMomentum, earlier.momentumSum);
}

struct Integrator {
  const LogDensity& density;
  Random& random;
  double startEnergy;
  double acceptanceSum = 0;
  int gradients = 0;
  bool divergent = false;

  std::optional<Subtree> leapfrog(PhasePoint& edge, double step) {
    edge.momentum += 0.5 * step * edge.state.gradient;
    edge.state.position += step * edge.momentum;
    edge.state.logDensity = density(edge.state.position, edge.state.gradient);
    edge.momentum += 0.5 * step * edge.state.gradient;
    ++gradients;
    const double logWeight = startEnergy - edge.energy();
    divergent = !(logWeight > -kDivergentEnergy);
    if (divergent) return std::nullopt;
    acceptanceSum += std::exp(std::fmin(0, logWeight));
    return leafOf(edge, logWeight);
  }

  // 2^doublings steps on from `edge`, or nothing if they turn or diverge.
  // NOLINTNEXTLINE(misc-no-recursion): it goes kMostDoublings deep at most.
  std::optional<Subtree> buildTree(PhasePoint& edge, double step, int doublings) {
    if (doublings == 0) return leapfrog(edge, step);
    std::optional<Subtree> earlier = buildTree(edge, step, doublings - 1);
    if (!earlier) return std::nullopt;
    std::optional<Subtree> later = buildTree(edge, step, doublings - 1);
    if (!later || !append(*earlier, *later)) return std::nullopt;
    if (random.chance(std::exp(later->logWeight - earlier->logWeight))) earlier->chosen = std::move(later->chosen);
    return earlier;
  }
};

}  // namespace

NutsMove moveByNuts(const LogDensity& density, double stepSize, Random& random, ChainState& state) {
  PhasePoint front{.state = state, .momentum = random.normals(state.position.size())};
  PhasePoint back = front;
  Integrator integrator{.density = density, .random = random, .startEnergy = front.energy()};
  Subtree whole = leafOf(front, 0);
  double step = stepSize;
  for (int doublings = 0; doublings < kMostDoublings; ++doublings) {
    if (random.chance(0.5)) {
      std::swap(front, back);
      std::swap(whole.firstMomentum, whole.lastMomentum);
      step = -step;
    }
    std::optional<Subtree> added = integrator.buildTree(front, step, doublings);
    if (!added) break;
    // Favouring the new half carries the chain further, and keeps its distribution.
    if (random.chance(std::exp(added->logWeight - whole.logWeight))) state = std::move(added->chosen);
    if (!append(whole, *added)) break;
  }
  return {.acceptance = integrator.acceptanceSum / integrator.gradients,
          .gradients = integrator.gradients,
          .divergent = integrator.divergent};
}

}  // namespace exitcast
