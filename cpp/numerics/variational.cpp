#include "numerics/variational.h"

#include <algorithm>

#include "numerics/positive_definite.h"
#include "numerics/random.h"

namespace exitcast {
namespace {

MatrixXd inverseSquareRoot(const MatrixXd& matrix) {
  MatrixXd axes = principalAxes(matrix);
  for (auto axis : axes.colwise()) axis /= std::pow(axis.norm(), 1.5);
  return timesTranspose(axes);
}

// One of each opposite pair. Their covariance is exactly the identity, so a normal density is fitted exactly.
MatrixXd whitenedDraws(Index size, const VariationalOptions& options) {
  const MatrixXd draws = Random(options.seed).normals(size * options.pairs).reshaped(size, options.pairs);
  return inverseSquareRoot(timesTranspose(draws) / static_cast<double>(options.pairs)) * draws;
}

// A normal distribution, with its bound and the bound's slopes in its own whitened coordinates.
struct Candidate {
  Normal normal;
  double logDeterminant = 0;
  double bound = -kInfinity;
  VectorXd slope;
  // The density's mean curvature, by Stein's identity, less the identity.
  MatrixXd excessCurvature;

  [[nodiscard]] double predictedGain() const { return slope.squaredNorm() / 2 + excessCurvature.squaredNorm() / 4; }
};

Candidate assess(const LogDensity& density, const MatrixXd& draws, const Normal& normal, double logDeterminant) {
  const LogDensity white = whitened(density, normal);
  const double share = 0.5 / static_cast<double>(draws.cols());
  Candidate result{.normal = normal,
                   .logDeterminant = logDeterminant,
                   .bound = logDeterminant,
                   .slope = VectorXd::Zero(normal.size()),
                   .excessCurvature = {}};
  MatrixXd differences(normal.size(), draws.cols());
  VectorXd ahead;
  VectorXd behind;
  for (Index pair = 0; pair < draws.cols(); ++pair) {
    result.bound += share * white(draws.col(pair), ahead);
    result.bound += share * white(-draws.col(pair), behind);
    if (!std::isfinite(result.bound)) return result;
    result.slope += share * (ahead + behind);
    differences.col(pair) = share * (behind - ahead);
  }
  const MatrixXd curvature = differences.lazyProduct(draws.transpose());
  result.excessCurvature = (curvature + curvature.transpose()) / 2;
  result.excessCurvature.diagonal().array() -= 1;
  return result;
}

Candidate stepFrom(const LogDensity& density, const MatrixXd& draws, const Candidate& from, double length) {
  // The squared term keeps the precision positive definite for any step (Lin, Schmidt and Khan 2020).
  const MatrixXd change = length * from.excessCurvature;
  MatrixXd precision = change + timesTranspose(change) / 2;
  precision.diagonal().array() += 1;
  const Inverse<double> covariance = invertPositiveDefinite(precision);
  return assess(density, draws,
                {.mean = from.normal.at(length * (covariance.matrix * from.slope)),
                 .factor = from.normal.factor * inverseSquareRoot(precision)},
                from.logDeterminant - covariance.logDeterminant / 2);
}

}  // namespace

VariationalFit fitVariational(const LogDensity& density, const Normal& start, const VariationalOptions& options) {
  require(options.pairs > start.size(), "there must be more pairs of draws than dimensions");
  const MatrixXd draws = whitenedDraws(start.size(), options);
  Candidate best = assess(density, draws, start, 0);
  for (int halving = 0; halving < 10 && !std::isfinite(best.bound); ++halving) {
    best = assess(density, draws, {.mean = start.mean, .factor = best.normal.factor / 2}, 0);
  }
  VariationalFit fit{.normal = start};
  if (!std::isfinite(best.bound)) return fit;

  constexpr double kShortestStep = 1e-3;
  const double firstGain = best.predictedGain();
  double length = 1;
  double done = 0;
  while (best.predictedGain() > options.tolerance && fit.iterations < options.maxIterations && length > kShortestStep) {
    ++fit.iterations;
    Candidate next = stepFrom(density, draws, best, length);
    // A long step that gains little has overshot, and the next would swing back.
    const bool gainedWell = next.bound - best.bound > 0.5 * length * std::fmin(1, best.predictedGain());
    length = gainedWell ? std::fmin(1, 1.25 * length) : 0.6 * length;
    if (next.bound > best.bound) best = std::move(next);
    done = std::clamp(std::log(firstGain / best.predictedGain()) / std::log(firstGain / options.tolerance), done, 1.0);
    options.progress(done);
  }
  fit.converged = best.predictedGain() <= options.tolerance;
  fit.normal = std::move(best.normal);
  return fit;
}

}  // namespace exitcast
