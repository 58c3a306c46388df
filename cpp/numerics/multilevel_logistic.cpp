#include "numerics/multilevel_logistic.h"

#include <algorithm>
#include <span>

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

constexpr double kUsualVariance = 0.3 * 0.3;

double shrunkVariance(double squares, double freedom) { return (squares + kUsualVariance) / (freedom + 1); }

// Newton steps on the coefficients with the years, and on the clusters, in turn.
class Backfitting {
 public:
  explicit Backfitting(const MultilevelCases& data)
      : data_(data),
        columns_(data.priorSds.size()),
        point_(VectorXd::Zero(columns_ + data.years)),
        cells_(MatrixXd::Zero(data.years, data.clusters)) {
    fit_.clusterEffects.setZero(data.clusters);
    fit_.clusterVariances.setZero(data.clusters);
    fit_.yearVariance = fit_.clusterVariance = fit_.clusterYearVariance = kUsualVariance;
  }

  // Returns the step's length, in standard errors.
  double stepCoefficients() {
    VectorXd precisions(point_.size());
    precisions << data_.priorSds.cwiseAbs2().cwiseInverse(), VectorXd::Constant(data_.years, 1 / fit_.yearVariance);
    MatrixXd curvature = precisions.asDiagonal();
    VectorXd gradient = -precisions.cwiseProduct(point_);
    for (Index column = 0; column < data_.intercepts; ++column) {
      const double chance = logistic(point_[column]);
      gradient[column] += 0.5 - chance;
      curvature(column, column) += chance * (1 - chance);
    }
    forEachCase([&](const MultilevelCases::Case& one, Terms terms, double surprise, double weight) {
      const Index year = columns_ + one.year;
      gradient[year] += surprise;
      curvature(year, year) += weight;
      for (const auto [column, value] : terms) {
        gradient[column] += surprise * value;
        curvature(year, column) = curvature(column, year) += weight * value;
        for (const auto [other, otherValue] : terms) curvature(other, column) += weight * value * otherValue;
      }
    });
    fit_.covariance = invertPositiveDefinite(curvature).matrix;
    const VectorXd step = allowedStep(gradient);
    point_ += step * std::fmin(1, kLongestStep / step.cwiseAbs().maxCoeff());
    for (const Index column : data_.nonNegative) point_[column] = std::fmax(0, point_[column]);
    fit_.yearVariance = shrunkVariance(
        point_.tail(data_.years).squaredNorm(),
        static_cast<double>(data_.years) - fit_.covariance.diagonal().tail(data_.years).sum() / fit_.yearVariance);
    return std::sqrt(step.dot(gradient));
  }

  void stepClusters() {
    MatrixXd weights = MatrixXd::Zero(data_.years, data_.clusters);
    // Each cell's weight, times where its cases alone would put its own effect and its cluster's together.
    MatrixXd pulls = weights;
    forEachCase([&](const MultilevelCases::Case& one, Terms /*terms*/, double surprise, double weight) {
      weights(one.year, one.cluster) += weight;
      pulls(one.year, one.cluster) += surprise + weight * clusterPart(one);
    });
    double clusterFreedom = 0;
    double cellFreedom = 0;
    for (Index cluster = 0; cluster < data_.clusters; ++cluster) {
      const Eigen::ArrayXd weight = weights.col(cluster);
      const Eigen::ArrayXd passedOn = 1 / (1 + fit_.clusterYearVariance * weight);
      const double variance = 1 / (1 / fit_.clusterVariance + (weight * passedOn).sum());
      const double effect = variance * (pulls.col(cluster).array() * passedOn).sum();
      cells_.col(cluster) = fit_.clusterYearVariance * passedOn * (pulls.col(cluster).array() - weight * effect);
      fit_.clusterEffects[cluster] = effect;
      fit_.clusterVariances[cluster] = variance;
      clusterFreedom += 1 - variance / fit_.clusterVariance;
      cellFreedom += ((1 - passedOn) * (1 - variance * weight * passedOn)).sum();
    }
    recentre();
    fit_.clusterVariance = shrunkVariance(fit_.clusterEffects.squaredNorm(), clusterFreedom);
    fit_.clusterYearVariance = shrunkVariance(cells_.squaredNorm(), cellFreedom);
  }

  MultilevelFit finish() {
    fit_.coefficients = point_.head(columns_);
    fit_.yearEffects = point_.tail(data_.years);
    fit_.covariance.conservativeResize(columns_, columns_);
    return fit_;
  }

 private:
  using Terms = std::span<const MultilevelCases::Term>;

  // In log odds. Far from the mode a full step can overshoot.
  static constexpr double kLongestStep = 2;

  // Newton's step, given that a coefficient at its bound stays there rather than cross it.
  [[nodiscard]] VectorXd allowedStep(const VectorXd& gradient) const {
    MatrixXd covariance = fit_.covariance;
    for (;;) {
      VectorXd step = covariance.lazyProduct(gradient);
      const auto crossing = std::ranges::find_if(data_.nonNegative,
                                                 [&](Index column) { return point_[column] == 0 && step[column] < 0; });
      if (crossing == data_.nonNegative.end()) return step;
      const VectorXd held = covariance.col(*crossing);
      covariance -= held.lazyProduct(held.transpose()) / held[*crossing];
      covariance.row(*crossing).setZero();
    }
  }

  [[nodiscard]] double clusterPart(const MultilevelCases::Case& one) const {
    return fit_.clusterEffects[one.cluster] + cells_(one.year, one.cluster);
  }

  template <class Visit>
  void forEachCase(const Visit& visit) const {
    int begin = 0;
    for (const MultilevelCases::Case& one : data_.cases) {
      const Terms terms = Terms(data_.terms).subspan(begin, one.termsEnd - begin);
      double logOdds = point_[columns_ + one.year] + clusterPart(one);
      for (const auto [column, value] : terms) logOdds += point_[column] * value;
      const double chance = logistic(logOdds);
      visit(one, terms, (one.event ? 1 : 0) - chance, chance * (1 - chance));
      begin = one.termsEnd;
    }
  }

  // What all clusters share belongs to the intercepts and the years. Steps in turn would move it there only slowly.
  void recentre() {
    const double shared = fit_.clusterEffects.mean();
    fit_.clusterEffects.array() -= shared;
    point_.head(data_.intercepts).array() += shared;
    for (Index year = 0; year < data_.years; ++year) {
      double& effect = point_[columns_ + year];
      const double moved = (cells_.row(year).sum() / fit_.clusterYearVariance - effect / fit_.yearVariance) /
                           (static_cast<double>(data_.clusters) / fit_.clusterYearVariance + 1 / fit_.yearVariance);
      cells_.row(year).array() -= moved;
      effect += moved;
    }
  }

  const MultilevelCases& data_;
  Index columns_;
  // The coefficients, then the years' effects.
  VectorXd point_;
  MatrixXd cells_;
  MultilevelFit fit_;
};

}  // namespace

MultilevelFit fitMultilevelLogistic(const MultilevelCases& data, const Progress& progress) {
  constexpr int kFewestRounds = 8;
  constexpr int kMostRounds = 60;
  constexpr double kNearEnough = 0.02;
  Backfitting backfitting(data);
  double steps = 0;
  const auto stepCoefficients = [&] {
    // How many steps it will take is not known beforehand.
    ++steps;
    progress(steps / (steps + kFewestRounds));
    return backfitting.stepCoefficients();
  };
  // Clusters would soak up the misfit of coefficients that are still far off.
  for (int round = 0; round < kMostRounds && stepCoefficients() > 1;) ++round;
  for (int round = 0; round < kMostRounds; ++round) {
    backfitting.stepClusters();
    if (stepCoefficients() < kNearEnough && round >= kFewestRounds) break;
  }
  return backfitting.finish();
}

}  // namespace exitcast
