#pragma once

#include <vector>

#include "numerics/matrix.h"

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

  // The chance for each row of `margins`, which are the conditions' noiseless sums less their cuts. It is exact
  // once averaged over `uniforms`, which have a column for each score but the last.
  void given(const Eigen::ArrayXXd& margins, const Eigen::Ref<const MatrixXd>& uniforms, Eigen::ArrayXd& chances);
  [[nodiscard]] double noiseSd(Index condition) const { return loadings_.row(condition).norm(); }

 private:
  // The conditions in terms of independent noise.
  RowMatrix loadings_;
  // For each noise term, the conditions in which it is the last.
  std::vector<std::vector<Index>> conditionsByLastTerm_;
  Eigen::ArrayXXd noise_;
  Eigen::ArrayXd room_;
  Eigen::ArrayXd allowed_;
};

}  // namespace exitcast
