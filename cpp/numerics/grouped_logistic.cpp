#include "numerics/grouped_logistic.h"

#include "numerics/distributions.h"
#include "numerics/optimiser.h"
#include "numerics/summaries.h"

namespace exitcast {

GroupedLogistic::GroupedLogistic(const std::vector<ScoredOutcome>& cases, Index groups)
    : coefficients_(VectorXd::Zero(groups + 1)) {
  std::vector<double> scores;
  for (const ScoredOutcome& one : cases) {
    require(one.group >= 0 && one.group < groups, "each case needs a group");
    scores.push_back(one.score);
  }
  const Moments moments = momentsOf(scores);
  centre_ = moments.mean;
  if (moments.sd > 0) scale_ = moments.sd;

  constexpr double kRidge = 0.01;
  Objective objective;
  objective.value = [&](const VectorXd& point, VectorXd& gradient) {
    coefficients_ = point;
    gradient = -kRidge * point;
    for (const ScoredOutcome& one : cases) {
      const double surprise = (one.event ? 1 : 0) - chance(one.group, one.score);
      gradient[one.group] += surprise;
      gradient[groups] += surprise * standardise(one.score);
    }
    return logLikelihood(cases) - 0.5 * kRidge * point.squaredNorm();
  };
  objective.curvature = [&](const VectorXd& point) {
    coefficients_ = point;
    MatrixXd curvature = kRidge * MatrixXd::Identity(groups + 1, groups + 1);
    for (const ScoredOutcome& one : cases) {
      const double p = chance(one.group, one.score);
      const double x = standardise(one.score);
      curvature(one.group, one.group) += p * (1 - p);
      curvature(groups, one.group) = curvature(one.group, groups) += p * (1 - p) * x;
      curvature(groups, groups) += p * (1 - p) * x * x;
    }
    return curvature;
  };
  const VectorXd start = coefficients_;
  coefficients_ = maximise(objective, start, objective.curvature(start)).point;
}

double GroupedLogistic::logOdds(int group, double score) const {
  return coefficients_[group] + coefficients_[coefficients_.size() - 1] * standardise(score);
}

double GroupedLogistic::chance(int group, double score) const { return logistic(logOdds(group, score)); }

double GroupedLogistic::logLikelihood(const std::vector<ScoredOutcome>& cases) const {
  double total = 0;
  for (const ScoredOutcome& one : cases) total -= softplus((one.event ? -1 : 1) * logOdds(one.group, one.score));
  return total;
}

}  // namespace exitcast
