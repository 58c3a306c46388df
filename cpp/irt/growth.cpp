#include "irt/growth.h"

#include "numerics/distributions.h"
#include "numerics/gaussian_belief.h"
#include "numerics/intervals.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

// Weights that give the standardised residual of the last variable, given the others.
VectorXd residualWeights(MatrixXd covariance) {
  covariance.diagonal() *= 1 + 1e-8;
  const VectorXd last = invertPositiveDefinite(covariance).matrix.col(covariance.cols() - 1);
  return last / std::sqrt(last[last.size() - 1]);
}

// The variance of normalCdf(x) for normal x is a bivariate normal probability, which Drezner and Wesolowsky write
// as a smooth integral over an angle. Simpson's rule does that.
double percentileVariance(double mean, double variance) {
  constexpr int kSteps = 12;
  const double square = mean * mean / (1 + variance);
  const double step = std::asin(variance / (1 + variance)) / kSteps;
  const auto height = [&](int i) { return std::exp(-square / (1 + std::sin(step * i))); };
  double total = 0;
  for (int i = 0; i < kSteps; i += 2) total += height(i) + 4 * height(i + 1) + height(i + 2);
  return total * step / (6 * std::numbers::pi);
}

}  // namespace

GrowthPercentiles growthPercentiles(const Achievement& achievement) {
  const Index current = achievement.means.size() - 1;
  require(current > 0, "growth needs two occasions or more");
  const VectorXd weights = residualWeights(achievement.covariance);
  const LinearScores residuals =
      linearScores(achievement.students, weights.transpose(), VectorXd::Constant(1, -weights.dot(achievement.means)));
  const double unexplained = 1 / (weights[current] * weights[current] * achievement.covariance(current, current));
  GrowthPercentiles result{.percentiles = {},
                           .errors = VectorXd(residuals.estimates.rows()),
                           .correlation = std::sqrt(std::fmax(0, 1 - unexplained))};
  if (current == 1) result.correlation = std::copysign(result.correlation, achievement.covariance(0, 1));
  const double reach = -normalQuantile(kRangeTail);
  for (Index student = 0; student < result.errors.size(); ++student) {
    const double mean = residuals.estimates(student, 0);
    const double sd = residuals.errors(student, 0);
    result.percentiles.push_back({.estimate = 100 * normalCdf(mean / std::hypot(1, sd)),
                                  .low = 100 * normalCdf(mean - reach * sd),
                                  .high = 100 * normalCdf(mean + reach * sd)});
    result.errors[student] = 100 * std::sqrt(percentileVariance(mean, sd * sd));
  }
  return result;
}

double percentileReliability(const VectorXd& errors) {
  return std::fmax(0, 1 - 12 * momentsOfVector((errors / 100).cwiseAbs2()).mean);
}

std::vector<GroupMean> groupMeans(const VectorXd& percentiles, const VectorXi& group, Index groups) {
  require(group.size() == percentiles.size() && allWithin(group, -1, groups), "each student needs a group");
  std::vector<std::vector<double>> members(groups);
  for (Index student = 0; student < group.size(); ++student) {
    if (group[student] >= 0 && !isMissing(percentiles[student]))
      members[group[student]].push_back(percentiles[student]);
  }
  std::vector<GroupMean> result;
  for (const std::vector<double>& values : members) {
    GroupMean& own = result.emplace_back(GroupMean{.students = std::ssize(values)});
    if (values.size() < 2) continue;
    const Moments moments = momentsOf(values);
    own.mean = moments.mean;
    own.error = moments.sd / std::sqrt(static_cast<double>(values.size()));
  }
  return result;
}

double plannedReliability(const TestingPlan& plan) {
  require(plan.testReliability > 0 && plan.testReliability < 1 && plan.correlation >= 0 && plan.correlation < 1 &&
              plan.priorYears > 0 && plan.priorYears < kMostDimensions,
          "a plan needs a reliability and a correlation below 1, and some prior years");
  const Index years = plan.priorYears + 1;
  MatrixXd covariance = MatrixXd::Identity(years, years);
  for (Index i = 0; i < years; ++i) {
    for (Index j = 0; j < i; ++j) {
      covariance(i, j) = covariance(j, i) = std::pow(plan.correlation, plan.fading ? static_cast<double>(i - j) : 1);
    }
  }
  GaussianBelief belief;
  belief.reset(covariance);
  for (Index year = 0; year < years; ++year) {
    belief.project(VectorXd::Unit(years, year));
    belief.absorb({.precision = plan.testReliability / (1 - plan.testReliability)});
  }
  const double residualReliability = 1 - belief.project(residualWeights(covariance)).variance;
  return 6 / std::numbers::pi * std::asin(residualReliability / 2);
}

}  // namespace exitcast::irt
