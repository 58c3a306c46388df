#include "srem/model/exit_rule.h"

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"
#include "numerics/tabulated.h"

namespace exitcast {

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
    : loadings_(weights.lazyProduct(choleskyFactor(noiseCovariance))), conditionsByLastTerm_(weights.cols()) {
  for (Index condition = 0; condition < weights.rows(); ++condition) {
    Index last = weights.cols() - 1;
    while (last >= 0 && weights(condition, last) == 0) --last;
    require(last >= 0 && weights(condition, last) > 0, "a condition's last weight must be positive");
    conditionsByLastTerm_[last].push_back(condition);
  }
}

// Rows are the inner loop, because each row's own steps must wait for one another.
void RuleChance::given(const Eigen::ArrayXXd& margins, const Eigen::Ref<const MatrixXd>& uniforms,
                       Eigen::ArrayXd& chances) {
  const Tabulated& cdf = tabulatedNormalCdf();
  const Tabulated& quantile = tabulatedNormalQuantile();
  const Index terms = std::ssize(conditionsByLastTerm_);
  const Index rows = margins.rows();
  chances.setOnes(rows);
  noise_.resize(rows, terms - 1);
  for (Index term = 0; term < terms; ++term) {
    allowed_.setConstant(rows, kInfinity);
    for (const Index condition : conditionsByLastTerm_[term]) {
      room_ = margins.col(condition);
      for (Index earlier = 0; earlier < term; ++earlier) room_ += loadings_(condition, earlier) * noise_.col(earlier);
      allowed_ = allowed_.min(room_ * (1 / loadings_(condition, term)));
    }
    cdf.applyTo(allowed_);
    chances *= allowed_;
    if (term + 1 == terms) break;
    auto drawn = noise_.col(term);
    drawn = 1 - 2 * uniforms.col(term).array() * allowed_;
    quantile.applyTo(drawn);
  }
}

}  // namespace exitcast
