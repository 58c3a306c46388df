#include "evaluation/pareto_smoothing.h"

#include "numerics/intervals.h"

namespace exitcast {
namespace {

struct GeneralisedPareto {
  double shape = 0;
  double scale = 0;

  [[nodiscard]] double quantile(double probability) const {
    return scale * std::expm1(-shape * std::log1p(-probability)) / shape;
  }
};

VectorXd relativeToLargest(VectorXd logs) {
  const double largest = logs.maxCoeff();
  for (double& value : logs) value = std::exp(value - largest);
  return logs;
}

// Zhang and Stephens (2009): the posterior mean, over a grid, of theta = -shape / scale.
GeneralisedPareto fitTail(const VectorXd& ascending, double quartile) {
  const auto count = static_cast<double>(ascending.size());
  const auto shapeAt = [&](double theta) {
    double sum = 0;
    for (const double excess : ascending) sum += std::log1p(-theta * excess);
    return sum / count;
  };
  const int points = 30 + static_cast<int>(std::sqrt(count));
  VectorXd thetas(points);
  VectorXd profile(points);
  for (int i = 0; i < points; ++i) {
    thetas[i] = 1 / ascending[ascending.size() - 1] + (1 - std::sqrt(points / (i + 0.5))) / (3 * quartile);
    const double shape = shapeAt(thetas[i]);
    profile[i] = count * (std::log(-thetas[i] / shape) - shape - 1);
  }
  const VectorXd weights = relativeToLargest(profile);
  const double theta = weights.dot(thetas) / weights.sum();
  const double shape = shapeAt(theta);
  // The paper's weak prior: ten draws' worth of a shape of one half.
  return {.shape = (count * shape + 5) / (count + 10), .scale = -shape / theta};
}

}  // namespace

SmoothedWeights smoothImportanceRatios(const VectorXd& logRatios) {
  require(logRatios.size() >= 25, "smoothing needs 25 ratios");
  requireNumerically(!logRatios.hasNaN() && std::isfinite(logRatios.maxCoeff()),
                     "ratios must be finite, and one positive");
  const auto draws = static_cast<double>(logRatios.size());
  const auto tail = static_cast<Index>(std::ceil(std::fmin(draws / 5, 3 * std::sqrt(draws))));
  SmoothedWeights result{.weights = relativeToLargest(logRatios)};
  const std::vector<int> order = ascendingOrder(logRatios);
  const Index first = logRatios.size() - tail;
  const double cutoff = result.weights[order[first - 1]];
  VectorXd excesses(tail);
  for (Index i = 0; i < tail; ++i) excesses[i] = result.weights[order[first + i]] - cutoff;

  constexpr double kRoundOff = 1e-9;
  const double quartile = excesses[(tail + 2) / 4 - 1];
  if (excesses[tail - 1] > kRoundOff) {
    // With ties at the cutoff there is no tail to fit, and nothing to vouch for the weights.
    const GeneralisedPareto pareto = quartile > 0 ? fitTail(excesses, quartile) : GeneralisedPareto{.shape = kInfinity};
    result.paretoK = std::isfinite(pareto.shape) ? pareto.shape : kInfinity;
    for (Index i = 0; std::isfinite(pareto.shape) && i < tail; ++i) {
      const double probability = (static_cast<double>(i) + 0.5) / static_cast<double>(tail);
      result.weights[order[first + i]] = std::fmin(1, cutoff + pareto.quantile(probability));
    }
  }
  result.weights /= result.weights.sum();
  return result;
}

}  // namespace exitcast
