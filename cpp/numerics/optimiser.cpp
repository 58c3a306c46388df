#include "numerics/optimiser.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <optional>

namespace exitcast {
namespace {

struct Position {
  VectorXd point;
  VectorXd gradient;
  double value = kMissing;

  [[nodiscard]] bool usable() const { return std::isfinite(value) && gradient.allFinite(); }
};

Position evaluateAt(const Objective& objective, VectorXd point) {
  Position position{.point = std::move(point), .gradient = {}};
  position.value = objective.value(position.point, position.gradient);
  return position;
}

struct Metric {
  MatrixXd inverse;
  bool positiveDefinite = false;
};

// Negative eigenvalues change sign, so that the step is still an ascent direction.
Metric invertCurvature(const MatrixXd& curvature) {
  constexpr double kFlat = 1e-11;
  const VectorXd scale = curvature.diagonal().cwiseAbs().cwiseMax(1e-100).cwiseSqrt().cwiseInverse();
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(scale.asDiagonal() * curvature * scale.asDiagonal());
  const MatrixXd axes = scale.asDiagonal() * solver.eigenvectors();
  const bool positive = solver.info() == Eigen::Success && solver.eigenvalues().minCoeff() > kFlat;
  const VectorXd sizes = solver.eigenvalues().cwiseAbs().cwiseMax(positive ? kFlat : 1e-4);
  return {.inverse = axes * sizes.cwiseInverse().asDiagonal() * axes.transpose(), .positiveDefinite = positive};
}

std::optional<Position> searchLine(const Objective& objective, const Position& from, const VectorXd& direction) {
  const double slope = from.gradient.dot(direction);
  const double roundOff = 1e-12 * std::abs(from.value);
  double length = 1;
  if (objective.restrained > 0) length /= std::fmax(1, direction.tail(objective.restrained).cwiseAbs().maxCoeff());
  for (int attempt = 0; attempt < 30 && slope > 0; ++attempt) {
    Position next = evaluateAt(objective, from.point + length * direction);
    if (!next.usable()) {
      length *= 0.1;
      continue;
    }
    const double gain = next.value - from.value;
    if (gain >= 1e-4 * length * slope - roundOff) return next;
    length *= std::clamp(0.5 * length * slope / (length * slope - gain), 0.1, 0.5);
  }
  return std::nullopt;
}

void updateBfgs(MatrixXd& inverse, const VectorXd& step, const VectorXd& gradientDrop) {
  const double curvatureAlong = step.dot(gradientDrop);
  if (curvatureAlong <= 0) return;
  VectorXd implied = inverse * gradientDrop;
  // BFGS is slow to correct steps that are too short (Al-Baali's self-scaling).
  const double stretch = std::clamp(curvatureAlong / gradientDrop.dot(implied), 1.0, 4.0);
  inverse *= stretch;
  implied *= stretch;
  inverse +=
      ((curvatureAlong + gradientDrop.dot(implied)) / (curvatureAlong * curvatureAlong)) * step * step.transpose() -
      (implied * step.transpose() + step * implied.transpose()) / curvatureAlong;
}

}  // namespace

Maximum maximise(const Objective& objective, const VectorXd& start, const MatrixXd& roughCurvature,
                 const OptimiserOptions& options) {
  Position here = evaluateAt(objective, start);
  Maximum result;
  result.stop = here.usable() ? Stop::kIterationLimit : Stop::kBadStart;
  MatrixXd inverse = invertCurvature(roughCurvature).inverse;
  const auto gradientNorm = [&] { return std::sqrt(std::abs(here.gradient.dot(inverse * here.gradient))); };
  const double firstDistance = here.usable() ? std::max(gradientNorm(), 1.0) : 1;
  const Index patience = objective.cheapCurvature ? 25 : 40 + 2 * start.size();
  Index sinceExact = objective.cheapCurvature ? patience - 5 : 1;
  double shareDone = 0;

  for (; here.usable() && result.iterations < options.maxIterations; ++result.iterations) {
    // BFGS underrates the distance, and a second exact curvature costs more than a few more steps.
    if (gradientNorm() < options.tolerance / 3 || sinceExact >= patience) {
      result.curvature = objective.curvature(here.point);
      const Metric exact = invertCurvature(result.curvature);
      inverse = exact.inverse;
      sinceExact = 0;
      if (gradientNorm() < options.tolerance) {
        result.stop = exact.positiveDefinite ? Stop::kConverged : Stop::kNoProgress;
        break;
      }
    }
    std::optional<Position> next = searchLine(objective, here, inverse * here.gradient);
    if (!next && sinceExact == 0) {
      result.stop = Stop::kNoProgress;
      break;
    }
    sinceExact = next ? sinceExact + 1 : patience;
    if (!next) continue;
    updateBfgs(inverse, next->point - here.point, here.gradient - next->gradient);
    here = std::move(*next);
    const double share = std::log(firstDistance / gradientNorm()) / std::log(firstDistance / options.tolerance);
    shareDone = std::fmin(1, std::fmax(shareDone, share));
    options.progress(shareDone);
  }
  if (here.usable()) result.gradientNorm = gradientNorm();
  result.point = here.point;
  result.value = here.value;
  return result;
}

}  // namespace exitcast
