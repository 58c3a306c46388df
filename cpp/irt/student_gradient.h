#pragma once

#include "irt/ability_posterior.h"
#include "irt/parameter_map.h"

namespace exitcast::irt {

// Derivatives of one student's log-likelihood, after `posterior` has been fitted to the same answers.
class StudentGradient {
 public:
  StudentGradient(const ParameterMap& map, const ItemBank& bank, const ItemTables& tables,
                  const AbilityPosterior& posterior)
      : map_(map), bank_(bank), tables_(tables), posterior_(posterior) {}

  // The exact gradient of expectation propagation's log-likelihood.
  void add(const int* answers, VectorXd& gradient);

  // The leading term of what that leaves out: pairs of axes that are skewed together (Opper, Paquet and Winther
  // 2013). Without it, correlations come out a little low.
  void addSkewCorrection(const int* answers, VectorXd& gradient);

 private:
  void project(const Evidence& evidence);
  void summariseFactors();
  [[nodiscard]] Eigen::Vector4d expected(const Evidence& evidence, const VectorXd& weights, int item, int answer) const;
  void addItems(const Evidence& evidence, const VectorXd& weights, const int* answers, VectorXd& gradient);
  void addSlopes(int item, double byPredictor, const VectorXd& byStandardSlopes, VectorXd& gradient) const;
  void addCorrelations(const MatrixXd& byCovariance, VectorXd& gradient) const;

  const ParameterMap& map_;
  const ItemBank& bank_;
  const ItemTables& tables_;
  const AbilityPosterior& posterior_;

  // Of the axis last projected on: z's marginal, and its covariance with the abilities.
  GaussianBelief::Marginal marginal_;
  VectorXd spread_;
  // The factors' total precision T, I - covariance * T, and the derivative by the prior mean.
  MatrixXd precision_;
  MatrixXd priorShare_;
  VectorXd byMean_;
  VectorXd bySlopes_;
  MatrixXd byCovariance_;
};

}  // namespace exitcast::irt
