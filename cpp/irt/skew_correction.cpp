#include <array>

#include "irt/student_gradient.h"

namespace exitcast::irt {
namespace {

// The first four derivatives of a normal density by its mean, over that density: Hermite polynomials.
Eigen::Matrix4Xd hermiteTerms(const Axis& axis, GaussianBelief::Marginal marginal) {
  Eigen::Matrix4Xd terms(4, axis.nodes());
  const double precision = 1 / marginal.variance;
  for (Index node = 0; node < axis.nodes(); ++node) {
    const double first = (axis.at(node) - marginal.mean) * precision;
    const double second = first * first - precision;
    const double third = first * (second - 2 * precision);
    terms.col(node) = Eigen::Vector4d(first, second, third, first * third - 3 * precision * second);
  }
  return terms;
}

}  // namespace

// The log-likelihood gains C = the sum over pairs of c3 c3' s^3 / 6, where c3 and c4 are an axis's mean third and
// fourth Hermite terms, and s is the posterior covariance of the pair.
void StudentGradient::addSkewCorrection(const int* answers, VectorXd& gradient) {
  const std::vector<Evidence*>& all = posterior_.evidence();
  const Index count = std::ssize(all);
  if (count < 2) return;
  const Index dimensions = bank_.dimensions();
  const MatrixXd& covariance = posterior_.covariance();
  std::vector<Eigen::Matrix4Xd> hermite(count);
  Eigen::Matrix4Xd means = Eigen::Matrix4Xd::Zero(4, count);
  for (Index m = 0; m < count; ++m) {
    project(*all[m]);
    hermite[m] = hermiteTerms(*all[m]->axis, marginal_);
    for (Index node = all[m]->first; node < all[m]->end; ++node) {
      means.col(m) += all[m]->weights[node] * hermite[m].col(node);
    }
  }

  // partners[m] sums c3' s^2 / 2 times the other axis's direction; byC3[m] is dC / dc3.
  std::vector<VectorXd> partners(count, VectorXd::Zero(dimensions));
  VectorXd byC3(count);
  VectorXd byPosteriorMean = VectorXd::Zero(dimensions);
  MatrixXd byPosteriorCovariance = MatrixXd::Zero(dimensions, dimensions);
  for (Index m = 0; m < count; ++m) {
    project(*all[m]);
    for (Index n = 0; n < count; ++n) {
      const double shared = spread_.dot(all[n]->axis->direction);
      if (n != m) partners[m] += 0.5 * means(2, n) * shared * shared * all[n]->axis->direction;
    }
    byC3[m] = spread_.dot(partners[m]) / 3;
    const VectorXd& direction = all[m]->axis->direction;
    byPosteriorMean += byC3[m] * means(3, m) * direction;
    byPosteriorCovariance += 0.5 * means(2, m) * direction.lazyProduct(partners[m].transpose());
  }

  summariseFactors();
  const VectorXd byPriorMean = priorShare_.transpose().lazyProduct(byPosteriorMean);
  const MatrixXd half = byPosteriorCovariance.lazyProduct(priorShare_);
  byCovariance_ = priorShare_.transpose().lazyProduct(half) + byPriorMean.lazyProduct(byMean_.transpose());
  addCorrelations(byCovariance_, gradient);

  for (Index m = 0; m < count && map_.hasFreeItems(); ++m) {
    const Evidence& evidence = *all[m];
    project(evidence);
    const double variance = marginal_.variance;
    // Pairs that leave this axis out still move its posterior, in mean and in variance.
    const std::array<VectorXd, 3> pulls{
        byPosteriorMean - byC3[m] * means(3, m) * evidence.axis->direction,
        2 * byPosteriorCovariance.lazyProduct(spread_) -
            means(2, m) * (variance * partners[m] + 3 * byC3[m] * evidence.axis->direction),
        partners[m]};
    const Eigen::Vector4d mix(spread_.dot(pulls[0]), 0.5 * spread_.dot(pulls[1]), byC3[m], 0);
    VectorXd weights(evidence.axis->nodes());
    for (Index node = evidence.first; node < evidence.end; ++node) {
      weights[node] = evidence.weights[node] * mix.dot(hermite[m].col(node) - means.col(m));
    }
    addItems(evidence, weights, answers, gradient);

    // An item on several dimensions also feels the pull across its axis.
    const int item = evidence.axis->items.front();
    for (Index order = 0; order < 3 && map_.item(item).dimensions.size() > 1; ++order) {
      for (Index node = evidence.first; node < evidence.end; ++node) {
        weights[node] = evidence.weights[node] * (order == 0 ? 1 : hermite[m](order - 1, node));
      }
      bySlopes_ = covariance.lazyProduct(pulls[order]) - (spread_.dot(pulls[order]) / variance) * spread_;
      bySlopes_ *= ItemTable::byPredictor(expected(evidence, weights, item, answers[item]));
      addSlopes(item, 0, bySlopes_, gradient);
    }
  }
}

}  // namespace exitcast::irt
