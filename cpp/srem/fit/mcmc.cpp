#include "srem/fit/mcmc.h"

#include "numerics/distributions.h"
#include "srem/fit/log_posterior.h"

namespace exitcast {
namespace {

// The log of an SD that may be near zero has a long tail below and a wall above, and the wall sets the step
// size for every parameter. The sampler moves x instead, with SD = unit softplus(x): like the log near zero,
// and like the SD itself beyond one standard error.
class SoftplusTransform {
 public:
  SoftplusTransform(const Layout& layout, const Normal& approximation) : normal_(approximation) {
    for (const CovarianceBlock& block : layout.covariances()) {
      for (Index at = block.start; at < block.start + block.size; ++at) {
        const double relativeError = approximation.factor.row(at).norm();
        const double units = 1 / relativeError;
        sds_.push_back({.at = at, .logUnit = approximation.mean[at] + std::log(relativeError)});
        normal_.mean[at] = units + std::log(-std::expm1(-units));
        normal_.factor.row(at) *= units / logistic(normal_.mean[at]);
      }
    }
  }

  [[nodiscard]] const Normal& approximation() const { return normal_; }

  [[nodiscard]] VectorXd toParameters(VectorXd point) const {
    for (const Sd& sd : sds_) point[sd.at] = sd.logUnit + std::log(softplus(point[sd.at]));
    return point;
  }

  double evaluate(const LogDensity& density, const VectorXd& point, VectorXd& gradient) const {
    double value = density(toParameters(point), gradient);
    for (const Sd& sd : sds_) {
      const double x = point[sd.at];
      const double slope = logistic(x) / softplus(x);
      value += std::log(slope);
      gradient[sd.at] = (gradient[sd.at] - 1) * slope + logistic(-x);
    }
    return value;
  }

 private:
  struct Sd {
    Index at;
    double logUnit;
  };

  std::vector<Sd> sds_;
  Normal normal_;
};

}  // namespace

Chain samplePosterior(const Cohort& cohort, const Model& model, const Normal& approximation,
                      const ChainOptions& options) {
  require(model.priors != Priors::kNone, "without priors there is no posterior to sample");
  LogPosterior posterior(cohort, model, Precision::kForDraws);
  require(approximation.size() == posterior.data().layout.size(), "the fit must match the model");
  const LogDensity density = posterior.density();
  const SoftplusTransform transform(posterior.data().layout, approximation);
  Chain chain = sampleChain(
      [&](const VectorXd& point, VectorXd& gradient) { return transform.evaluate(density, point, gradient); },
      transform.approximation(), options,
      [&](const VectorXd& point) { return posterior.schoolCorrection(transform.toParameters(point)); });
  for (auto draw : chain.draws.colwise()) draw = transform.toParameters(draw);
  return chain;
}

}  // namespace exitcast
