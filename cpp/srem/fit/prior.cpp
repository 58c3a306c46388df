#include "srem/fit/prior.h"

#include "numerics/differentiate.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

constexpr double kLkjShape = 1.5;
constexpr double kStudySd = 6;

double inverseSquare(double x) { return 1 / (x * x); }

struct RegressionPrior {
  // Of the intercepts' common level, and of each about that level, with the other columns at their means.
  double levelSd;
  double interceptSd;
  // Of the effect of a yes/no column, or of one SD of another.
  double effectSd;
};

MatrixXd regressionPrecision(const Design& design, const VectorXd& counts, const RegressionPrior& prior) {
  const Index columns = design.columns();
  const Index intercepts = design.intercepts;
  const VectorXd shares = counts / std::max(1.0, counts.sum());
  MatrixXd centring = MatrixXd::Identity(columns, columns);
  MatrixXd precision = MatrixXd::Zero(columns, columns);
  for (Index column = intercepts; column < columns; ++column) {
    const Eigen::ArrayXd values = design.distinct.col(column);
    const double mean = shares.dot(values.matrix());
    const bool yesOrNo = (values == 0 || values == 1).all();
    centring.col(column).head(intercepts).setConstant(mean);
    precision(column, column) =
        (yesOrNo ? 1 : shares.dot((values - mean).square().matrix())) * inverseSquare(prior.effectSd);
  }
  MatrixXd covariance = MatrixXd::Constant(intercepts, intercepts, prior.levelSd * prior.levelSd);
  covariance.diagonal().array() += prior.interceptSd * prior.interceptSd;
  precision.topLeftCorner(intercepts, intercepts) = invertPositiveDefinite(covariance).matrix;
  return centring.transpose() * precision * centring;
}

}  // namespace

Prior::Prior(const PackedData& data, const Scales& scales)
    : layout_(data.layout),
      flat_(data.model.priors == Priors::kNone),
      mean_(VectorXd::Zero(layout_.coefficients())),
      precision_(MatrixXd::Zero(layout_.coefficients(), layout_.coefficients())),
      sdPrecision_(VectorXd::Zero(layout_.size())) {
  if (data.model.priors == Priors::kDefault) setDefault(data, scales);
  if (data.model.priors == Priors::kStudy) {
    precision_.diagonal().tail(layout_.coefficients() - layout_.growth.size).setConstant(inverseSquare(kStudySd));
  }
}

void Prior::setDefault(const PackedData& data, const Scales& scales) {
  const Design& growth = data.cohort.occasions.growth;
  for (Index score = 0; score < layout_.scores; ++score) {
    const Moments& own = scales.scores[score];
    const Index start = score * growth.columns();
    mean_.segment(start, growth.intercepts).setConstant(own.mean);
    precision_.block(start, start, growth.columns(), growth.columns()) = regressionPrecision(
        growth, scales.growthCounts.col(score), {.levelSd = 0, .interceptSd = 2.5 * own.sd, .effectSd = 5 * own.sd});
    sdPrecision_[layout_.residual.start + score] = inverseSquare(own.sd);
  }
  if (data.model.hazard) {
    precision_.block(layout_.hazard.start, layout_.hazard.start, layout_.hazard.size, layout_.hazard.size) =
        regressionPrecision(data.cohort.occasions.hazard, scales.hazardCounts,
                            {.levelSd = 10, .interceptSd = 3, .effectSd = 2.5});
  }
  if (layout_.scoreTerm.size > 0) {
    double summarySd = 0;
    for (Index score = 0; score < layout_.scores; ++score)
      summarySd += data.cohort.scoring.summary[score] * scales.scores[score].sd;
    // A rule that is always followed needs room to take the hazard from about 0 to about 1.
    const double sd = data.model.scoreTerm == ScoreTerm::kMetRule ? 20 : 5 / summarySd;
    precision_(layout_.scoreTerm.start, layout_.scoreTerm.start) = inverseSquare(sd);
  }
  for (Index effect = 0; effect < layout_.effects; ++effect) {
    // Students differ far less in slope than in level.
    const double unit = scales.effect(effect) * (effect < layout_.scores ? 1 : 0.5);
    // Several scores share the prior variance that one would have.
    if (effect < layout_.link.size)
      precision_.diagonal()[layout_.link.start + effect] =
          inverseSquare(5 / unit) * static_cast<double>(layout_.scores);
    sdPrecision_[layout_.student.start + effect] = inverseSquare(unit);
    if (effect < layout_.school.size) sdPrecision_[layout_.school.start + effect] = inverseSquare(unit / 2);
  }
  if (layout_.frailty.size > 0) sdPrecision_[layout_.frailty.start] = 1;
}

template <class Scalar>
Scalar Prior::add(const Vector<Scalar>& point, Vector<Scalar>& gradient) const {
  if (flat_) return 0;
  const Vector<Scalar> deviation = point.head(mean_.size()) - mean_.cast<Scalar>();
  const Vector<Scalar> pull = precision_.cast<Scalar>().lazyProduct(deviation);
  gradient.head(mean_.size()) -= pull;
  Scalar total = -0.5 * deviation.dot(pull);
  for (const CovarianceBlock& block : layout_.covariances()) {
    for (Index at = block.start; at < block.start + block.size; ++at) {
      const Scalar penalty = sdPrecision_[at] * exp(2.0 * point[at]);
      total += point[at] - 0.5 * penalty;
      gradient[at] += 1.0 - penalty;
    }
    total += block.addLkj(point, kLkjShape, gradient);
  }
  return total;
}

template double Prior::add(const VectorXd&, VectorXd&) const;

MatrixXd Prior::hessian(const VectorXd& point) const {
  return jacobian(point, [&](const Vector<Dual>& varied) {
    Vector<Dual> gradient = Vector<Dual>::Zero(point.size());
    add(varied, gradient);
    return gradient;
  });
}

}  // namespace exitcast
