#include "srem/exit_rule.h"

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"
#include "numerics/small_loops.h"

namespace exitcast {
namespace {

// Of 2p - 1. Its tails are rough, which matters little: they only set what later noise terms are correlated with.
const Tabulated& quickNormalQuantile() {
  static const Tabulated kTable(1, 2048,
                                [](double x) { return normalQuantile(std::clamp((x + 1) / 2, 5e-5, 1 - 5e-5)); });
  return kTable;
}

}  // namespace

const Tabulated& quickNormalCdf() {
  static const Tabulated kTable(7, 64, normalCdf);
  return kTable;
}

double weightedSum(const double* weights, const double* scores, Index count) {
  double sum = 0;
  for (Index i = 0; i < count; ++i) sum += weights[i] == 0 ? 0 : weights[i] * scores[i];
  return sum;
}

double meetsRule(const RowMatrix& weights, const double* cuts, const double* scores) {
  double met = weights.rows() > 0 ? 1 : kMissing;
  for (Index condition = 0; condition < weights.rows(); ++condition) {
    if (cuts[condition] == -kInfinity) continue;
    const double margin = weightedSum(&weights(condition, 0), scores, weights.cols()) - cuts[condition];
    // A composite that lands on its cut must not miss it by round-off.
    if (margin < -1e-9) return 0;
    if (isMissing(margin)) met = kMissing;
  }
  return met;
}

RuleChance::RuleChance(const RowMatrix& weights, const MatrixXd& noiseCovariance)
    : loadings_(weights.lazyProduct(choleskyFactor(noiseCovariance))),
      settledBy_(weights.cols()),
      noise_(weights.cols()) {
  for (Index condition = 0; condition < weights.rows(); ++condition) {
    Index last = weights.cols() - 1;
    while (last >= 0 && weights(condition, last) == 0) --last;
    require(last >= 0 && weights(condition, last) > 0, "a condition's last weight must be positive");
    settledBy_[last].push_back(condition);
  }
}

double RuleChance::given(const double* margins, const double* uniforms) const {
  const Tabulated& cdf = quickNormalCdf();
  const Tabulated& quantile = quickNormalQuantile();
  const Index terms = std::ssize(settledBy_);
  double chance = 1;
  for (Index term = 0; term < terms && chance > 1e-7; ++term) {
    double room = kInfinity;
    for (const Index condition : settledBy_[term]) {
      const double* loadings = &loadings_(condition, 0);
      room = std::min(room, (margins[condition] + dot(loadings, noise_.data(), term)) / loadings[term]);
    }
    const double allowed = cdf(room);
    chance *= allowed;
    if (term + 1 < terms) noise_[term] = -quantile(2 * uniforms[term] * allowed - 1);
  }
  return chance;
}

}  // namespace exitcast
