#include "irt/student_gradient.h"

namespace exitcast::irt {

void StudentGradient::add(const int* answers, VectorXd& gradient) {
  if (map_.hasFreeItems()) {
    for (const Evidence* evidence : posterior_.evidence()) {
      project(*evidence);
      addItems(*evidence, evidence->weights, answers, gradient);
    }
  }
  // This form needs no inverse of the correlation matrix, which may be singular.
  summariseFactors();
  byCovariance_ = 0.5 * (byMean_.lazyProduct(byMean_.transpose()) - precision_.lazyProduct(priorShare_));
  addCorrelations(byCovariance_, gradient);
}

void StudentGradient::project(const Evidence& evidence) {
  const VectorXd& direction = evidence.axis->direction;
  spread_ = posterior_.covariance().lazyProduct(direction);
  marginal_ = {.mean = direction.dot(posterior_.mean()), .variance = std::max(direction.dot(spread_), 1e-12)};
}

void StudentGradient::summariseFactors() {
  const Index dimensions = bank_.dimensions();
  precision_.setZero(dimensions, dimensions);
  byMean_.setZero(dimensions);
  for (const Evidence* evidence : posterior_.evidence()) {
    const VectorXd& direction = evidence->axis->direction;
    const auto [precision, shift] = *evidence->factor;
    byMean_ += (shift - precision * direction.dot(posterior_.mean())) * direction;
    for (Index d = 0; d < dimensions; ++d) {
      if (direction[d] != 0) precision_.col(d) += precision * direction[d] * direction;
    }
  }
  priorShare_ = -posterior_.covariance().lazyProduct(precision_);
  priorShare_.diagonal().array() += 1;
}

Eigen::Vector4d StudentGradient::expected(const Evidence& evidence, const VectorXd& weights, int item,
                                          int answer) const {
  const Eigen::Matrix4Xd& derivatives = tables_.items[item].derivatives;
  const Index offset = answer * evidence.axis->nodes();
  Eigen::Vector4d total = Eigen::Vector4d::Zero();
  for (Index node = evidence.first; node < evidence.end; ++node)
    total += weights[node] * derivatives.col(offset + node);
  return total;
}

void StudentGradient::addItems(const Evidence& evidence, const VectorXd& weights, const int* answers,
                               VectorXd& gradient) {
  bySlopes_.resize(bank_.dimensions());
  for (const int item : evidence.axis->items) {
    const int answer = answers[item];
    if (answer == kNoAnswer) continue;
    const ParameterMap::Slots& slots = map_.item(item);
    const Eigen::Vector4d derivatives = expected(evidence, weights, item, answer);
    if (answer > 0) gradient[slots.intercepts + answer - 1] += derivatives[ItemTable::kByEntry];
    if (answer < bank_.items[item].intercepts.size()) {
      gradient[slots.intercepts + answer] += derivatives[ItemTable::kByExit];
    }
    if (slots.guessing != ParameterMap::kFixed) gradient[slots.guessing] += derivatives[ItemTable::kByLogitGuessing];

    // Given z, the mean of the abilities is linear in z.
    const double byPredictor = ItemTable::byPredictor(derivatives);
    const double trend =
        (derivatives[ItemTable::kByPredictorTimesZ] - byPredictor * marginal_.mean) / marginal_.variance;
    for (const Index d : slots.dimensions) bySlopes_[d] = byPredictor * posterior_.mean()[d] + trend * spread_[d];
    addSlopes(item, byPredictor, bySlopes_, gradient);
  }
}

// Undoes `standardised`.
void StudentGradient::addSlopes(int item, double byPredictor, const VectorXd& byStandardSlopes,
                                VectorXd& gradient) const {
  const ParameterMap::Slots& slots = map_.item(item);
  Index slot = slots.slopes;
  for (const Index d : slots.dimensions) {
    const double bySlope = bank_.sds[d] * byStandardSlopes[d];
    gradient[slot++] += bySlope + bank_.means[d] * byPredictor;
    if (map_.mean(d) == ParameterMap::kFixed) continue;
    gradient[map_.mean(d)] += bank_.items[item].slopes[d] * byPredictor;
    gradient[map_.mean(d) + 1] += bank_.items[item].slopes[d] * bySlope;
  }
}

void StudentGradient::addCorrelations(const MatrixXd& byCovariance, VectorXd& gradient) const {
  for (Index i = 1; i < byCovariance.rows(); ++i) {
    for (Index j = 0; j < i; ++j) gradient[map_.correlation(i, j)] += byCovariance(i, j) + byCovariance(j, i);
  }
}

}  // namespace exitcast::irt
