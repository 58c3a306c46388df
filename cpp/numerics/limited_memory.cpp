#include "numerics/limited_memory.h"

#include <algorithm>

namespace exitcast {
namespace {

struct Secant {
  VectorXd step;
  VectorXd gradientDrop;
  double curvatureAlong = 0;
};

// Nocedal's two-loop recursion.
VectorXd directionFrom(const PreconditionedObjective& objective, const std::vector<Secant>& history,
                       VectorXd gradient) {
  VectorXd shares(history.size());
  for (Index i = shares.size() - 1; i >= 0; --i) {
    shares[i] = history[i].step.dot(gradient) / history[i].curvatureAlong;
    gradient -= shares[i] * history[i].gradientDrop;
  }
  VectorXd direction = objective.precondition(gradient);
  if (!history.empty()) {
    const Secant& last = history.back();
    direction *= last.curvatureAlong / last.gradientDrop.dot(objective.precondition(last.gradientDrop));
  }
  for (Index i = 0; i < shares.size(); ++i) {
    direction += (shares[i] - history[i].gradientDrop.dot(direction) / history[i].curvatureAlong) * history[i].step;
  }
  return direction;
}

}  // namespace

LbfgsResult maximiseByLbfgs(const PreconditionedObjective& objective, VectorXd start, const LbfgsOptions& options) {
  constexpr std::size_t kMemory = 30;
  constexpr int kAttempts = 10;
  LbfgsResult result{.point = std::move(start)};
  VectorXd gradient;
  double value = objective.value(result.point, gradient);
  if (!std::isfinite(value)) return result;

  std::vector<Secant> history;
  for (;; ++result.iterations) {
    result.gradientNorm = std::sqrt(gradient.dot(objective.precondition(gradient)));
    options.onStep(result.gradientNorm);
    if (result.gradientNorm < options.tolerance || result.iterations >= options.maxIterations) return result;

    VectorXd step = directionFrom(objective, history, gradient);
    step /= std::fmax(1, step.cwiseAbs().maxCoeff());
    VectorXd nextGradient;
    double next = kMissing;
    for (int attempt = 0;; ++attempt) {
      if (attempt == kAttempts) return result;
      const double promised = gradient.dot(step);
      next = objective.value(result.point + step, nextGradient);
      if (next - value >= 1e-4 * promised - options.noise) break;
      step *= std::isfinite(next) ? std::clamp(0.5 * promised / (promised - next + value), 0.1, 0.5) : 0.3;
    }
    result.point += step;
    value = next;
    gradient -= nextGradient;
    if (const double curvatureAlong = step.dot(gradient); curvatureAlong > 0)
      history.push_back({step, gradient, curvatureAlong});
    if (history.size() > kMemory) history.erase(history.begin());
    gradient = nextGradient;
  }
}

}  // namespace exitcast
