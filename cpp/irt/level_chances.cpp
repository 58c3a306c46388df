#include "irt/level_chances.h"

#include "numerics/box_chance.h"
#include "numerics/distributions.h"

namespace exitcast::irt {

LevelChances levelChances(const VectorXd& estimates, const MatrixXd& covariance, const RowMatrix& cuts) {
  constexpr Index kLevels = 5;
  const Index domains = estimates.size();
  require(cuts.rows() == domains && cuts.cols() == kLevels - 1, "each domain needs four cuts");
  LevelChances result{.levels = RowMatrix::Constant(domains, kLevels, kMissing)};
  // Column k is where level k + 1 starts, measured from the estimate.
  MatrixXd edges(domains, kLevels + 1);
  VectorXd ownLow(domains);
  VectorXd ownHigh(domains);
  bool complete = true;
  for (Index d = 0; d < domains; ++d) {
    if (isMissing(estimates[d] + cuts.row(d).sum())) {
      complete = false;
      continue;
    }
    const double sd = std::sqrt(covariance(d, d));
    edges(d, 0) = -kInfinity;
    for (Index level = 0; level < kLevels; ++level) {
      edges(d, level + 1) = level < cuts.cols() ? cuts(d, level) - estimates[d] : kInfinity;
      result.levels(d, level) = normalCdf(edges(d, level + 1) / sd) - normalCdf(edges(d, level) / sd);
      if (edges(d, level) > 0) continue;
      ownLow[d] = edges(d, level);
      ownHigh[d] = edges(d, level + 1);
    }
  }
  if (!complete) return result;
  result.profile = boxChance(covariance, ownLow, ownHigh);
  result.emerging = boxChance(covariance, edges.col(0), edges.col(2));
  result.proficient = boxChance(covariance, edges.col(3), edges.col(kLevels));
  result.progressing = std::fmax(0, 1 - result.emerging - result.proficient);
  return result;
}

}  // namespace exitcast::irt
