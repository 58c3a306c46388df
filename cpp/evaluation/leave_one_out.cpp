#include "evaluation/leave_one_out.h"

#include "evaluation/pareto_smoothing.h"
#include "numerics/intervals.h"

namespace exitcast {
namespace {

double logMeanExp(const VectorXd& logs, const VectorXd& weights) {
  const double largest = logs.maxCoeff();
  double sum = 0;
  for (Index i = 0; i < logs.size(); ++i) sum += weights[i] * std::exp(logs[i] - largest);
  return largest + std::log(sum);
}

}  // namespace

Total totalOf(const VectorXd& terms) {
  return {.estimate = terms.sum(), .se = momentsOfVector(terms).sd * std::sqrt(static_cast<double>(terms.size()))};
}

LeaveOneOut leaveOneOut(const Eigen::MatrixXf& logLikelihoods, const VectorXd& logCorrections) {
  require(logCorrections.size() == logLikelihoods.rows(), "each draw needs its correction");
  const Index units = logLikelihoods.cols();
  const VectorXd posteriorWeights = smoothImportanceRatios(logCorrections).weights;
  LeaveOneOut result{.deviances = VectorXd(units), .paretoK = VectorXd(units)};
  for (Index unit = 0; unit < units; ++unit) {
    const VectorXd own = logLikelihoods.col(unit).cast<double>();
    const SmoothedWeights without = smoothImportanceRatios(logCorrections - own);
    const double predictive = logMeanExp(own, without.weights);
    result.deviances[unit] = -2 * predictive;
    // Whatever the weights, the mean of a constant is exact.
    result.paretoK[unit] = own.minCoeff() == own.maxCoeff() ? -kInfinity : without.paretoK;
    result.effectiveParameters += logMeanExp(own, posteriorWeights) - predictive;
  }
  return result;
}

}  // namespace exitcast
