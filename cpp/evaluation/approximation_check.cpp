#include "evaluation/approximation_check.h"

#include "evaluation/pareto_smoothing.h"
#include "numerics/positive_definite.h"
#include "numerics/random.h"

namespace exitcast {

VectorXd logImportanceRatios(const LogDensity& density, const Normal& normal, const MatrixXd& points) {
  const MatrixXd precision = invertPositiveDefinite(timesTranspose(normal.factor)).matrix;
  VectorXd ratios(points.cols());
  VectorXd unused;
  for (Index draw = 0; draw < points.cols(); ++draw) {
    const VectorXd deviation = points.col(draw) - normal.mean;
    const double value = density(points.col(draw), unused);
    ratios[draw] = std::isfinite(value) ? value + 0.5 * deviation.dot(precision * deviation) : -kInfinity;
  }
  return ratios;
}

ApproximationCheck checkApproximation(const LogDensity& density, const Normal& normal, Index draws,
                                      std::uint64_t seed) {
  const MatrixXd deviations = normal.factor * Random(seed).balancedNormals(normal.size(), draws);
  const VectorXd ratios = logImportanceRatios(density, normal, deviations.colwise() + normal.mean);
  if (!std::isfinite(ratios.maxCoeff())) return {};
  const SmoothedWeights smoothed = smoothImportanceRatios(ratios);
  const VectorXd shifts = deviations * smoothed.weights;
  return {.paretoK = smoothed.paretoK,
          .largestShift = shifts.cwiseQuotient(normal.factor.rowwise().norm()).cwiseAbs().maxCoeff()};
}

}  // namespace exitcast
