#pragma once

#include <vector>

#include "numerics/matrix.h"
#include "numerics/tabulated.h"

namespace exitcast {

// An exit rule is a list of conditions that must all hold, each that a weighted sum of the scores reaches a
// cut. `weights` has a row per condition. A cut is missing where it is unknown, and minus infinity where its
// condition is waived, as for an exempt domain.

// Zero weights are skipped, so the scores that they stand for may be missing.
double weightedSum(const double* weights, const double* scores, Index count);

// 1 or 0; missing when it turns on a score or a cut that is missing.
double meetsRule(const RowMatrix& weights, const double* cuts, const double* scores);

// The chance that a test with correlated normal noise meets a rule: an orthant probability, by Genz's method.
// Each noise term in turn is kept to the values that its conditions allow.
class RuleChance {
 public:
  RuleChance(const RowMatrix& weights, const MatrixXd& noiseCovariance);

  // `margins` are each condition's noiseless sum less its cut. The result is exact once averaged over
  // `uniforms`, of which there is one fewer than there are scores.
  [[nodiscard]] double given(const double* margins, const double* uniforms) const;
  [[nodiscard]] double noiseSd(Index condition) const { return loadings_.row(condition).norm(); }

 private:
  // The conditions in terms of independent noise.
  RowMatrix loadings_;
  // For each noise term, the conditions in which it is the last.
  std::vector<std::vector<Index>> settledBy_;
  mutable std::vector<double> noise_;
};

// The normal distribution function, tabulated to 1e-5.
const Tabulated& quickNormalCdf();

}  // namespace exitcast
