#include "irt/true_scores.h"

#include "numerics/gaussian_belief.h"
#include "numerics/intervals.h"
#include "numerics/limited_memory.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

// Standardised scores. A point is the true scores' means, then the lower triangle of a factor of their covariance.
class TrueScoreModel {
 public:
  TrueScoreModel(RowMatrix scores, RowMatrix variances)
      : scores_(std::move(scores)), variances_(std::move(variances)), size_(scores_.cols()) {
    for (Index i = 0; i < size_; ++i) units_.emplace_back(VectorXd::Unit(size_, i));
  }

  [[nodiscard]] VectorXd pack(const VectorXd& means, const MatrixXd& factor) const {
    VectorXd point(size_ * (size_ + 3) / 2);
    point.head(size_) = means;
    for (Index i = 0, at = size_; i < size_; ++i) {
      for (Index j = 0; j <= i; ++j) point[at++] = factor(i, j);
    }
    return point;
  }

  [[nodiscard]] MatrixXd factorAt(const VectorXd& point) const {
    MatrixXd factor = MatrixXd::Zero(size_, size_);
    for (Index i = 0, at = size_; i < size_; ++i) {
      for (Index j = 0; j <= i; ++j) factor(i, j) = point[at++];
    }
    return factor;
  }

  // Leaves `belief` as the posterior of the student's distance from the means. Returns the log-likelihood, up to
  // a constant.
  double condition(GaussianBelief& belief, const VectorXd& means, const MatrixXd& covariance, Index student) const {
    belief.reset(covariance);
    double total = 0;
    for (Index i = 0; i < size_; ++i) {
      if (isMissing(scores_(student, i))) continue;
      const double observed = scores_(student, i) - means[i];
      const auto [mean, variance] = belief.project(units_[i]);
      const double spread = variance + variances_(student, i);
      total -= 0.5 * (std::log(spread) + (observed - mean) * (observed - mean) / spread);
      belief.absorb({.precision = 1 / variances_(student, i), .shift = observed / variances_(student, i)});
    }
    return total;
  }

  double logLikelihood(const VectorXd& point, VectorXd& gradient) const {
    const VectorXd means = point.head(size_);
    const MatrixXd factor = factorAt(point);
    const MatrixXd covariance = timesTranspose(factor);
    VectorXd byMeans = VectorXd::Zero(size_);
    MatrixXd twiceByCovariance = MatrixXd::Zero(size_, size_);
    GaussianBelief belief;
    VectorXd precision(size_);
    VectorXd pull(size_);
    double total = 0;
    for (Index student = 0; student < scores_.rows(); ++student) {
      total += condition(belief, means, covariance, student);
      for (Index i = 0; i < size_; ++i) {
        const bool seen = !isMissing(scores_(student, i));
        precision[i] = seen ? 1 / variances_(student, i) : 0;
        pull[i] = seen ? precision[i] * (scores_(student, i) - means[i] - belief.mean()[i]) : 0;
        for (Index j = 0; j <= i; ++j) {
          twiceByCovariance(i, j) += pull[i] * pull[j] + precision[i] * precision[j] * belief.covariance()(i, j);
          twiceByCovariance(j, i) = twiceByCovariance(i, j);
        }
        twiceByCovariance(i, i) -= precision[i];
      }
      byMeans += pull;
    }
    gradient = pack(byMeans, twiceByCovariance.lazyProduct(factor));
    return total;
  }

 private:
  RowMatrix scores_;
  RowMatrix variances_;
  Index size_;
  std::vector<VectorXd> units_;
};

}  // namespace

RowMatrix errorVariances(const MeasuredScores& measured) {
  require(measured.errors.rows() == measured.scores.rows() && measured.errors.cols() == measured.scores.cols(),
          "each score needs a place for its error");
  RowMatrix variances = measured.errors.cwiseAbs2();
  for (Index column = 0; column < variances.cols(); ++column) {
    const double typical = momentsOfVector(variances.col(column)).mean;
    for (Index row = 0; row < variances.rows(); ++row) {
      if (isMissing(variances(row, column)) && typical > 0) variances(row, column) = typical;
      if (isMissing(measured.scores(row, column))) variances(row, column) = kMissing;
    }
  }
  return variances;
}

RowMatrix errorsAtReliability(const RowMatrix& scores, double reliability) {
  require(reliability > 0 && reliability < 1, "a reliability lies between 0 and 1");
  RowMatrix errors = scores;
  for (Index column = 0; column < scores.cols(); ++column) {
    errors.col(column).fill(momentsOfVector(scores.col(column)).sd * std::sqrt(1 - reliability));
  }
  return errors;
}

MeasuredScores meanOf(const std::vector<MeasuredScores>& measures) {
  require(!measures.empty() && measures[0].scores.cols() > 0, "a mean needs a measure with an occasion");
  RowMatrix sum = RowMatrix::Zero(measures[0].scores.rows(), measures[0].scores.cols());
  RowMatrix variance = sum;
  for (const MeasuredScores& measure : measures) {
    require(measure.scores.rows() == sum.rows() && measure.scores.cols() == sum.cols(), "measures must be alike");
    sum += measure.scores;
    variance += errorVariances(measure);
  }
  const auto count = static_cast<double>(measures.size());
  return {.scores = sum / count, .errors = variance.cwiseSqrt() / count};
}

std::optional<Achievement> estimateTrueScores(const MeasuredScores& measured) {
  constexpr double kLeastTrueShare = 0.02;
  const Index size = measured.scores.cols();
  const Index students = measured.scores.rows();
  RowMatrix scores = measured.scores;
  RowMatrix variances = errorVariances(measured);
  VectorXd centres(size);
  VectorXd sds(size);
  for (Index i = 0; i < size; ++i) {
    const Moments moments = momentsOfVector(scores.col(i));
    centres[i] = moments.mean;
    sds[i] = moments.sd;
    for (Index student = 0; student < students; ++student) {
      scores(student, i) = (scores(student, i) - centres[i]) / sds[i];
      // An error of zero would divide by zero.
      variances(student, i) = variances(student, i) / (sds[i] * sds[i]) + 1e-6;
      if (!isMissing(measured.scores(student, i)) && !std::isfinite(variances(student, i))) return std::nullopt;
    }
  }
  const TrueScoreModel model(scores, variances);
  MatrixXd start = MatrixXd::Constant(size, size, 0.6);
  start.diagonal().fill(0.85);
  const auto count = static_cast<double>(students);
  const LbfgsResult top = maximiseByLbfgs(
      {.value = [&](const VectorXd& point, VectorXd& gradient) { return model.logLikelihood(point, gradient); },
       .precondition = [&](const VectorXd& gradient) -> VectorXd { return gradient / count; }},
      model.pack(VectorXd::Zero(size), choleskyFactor(start)), {.maxIterations = 500});
  const MatrixXd covariance = timesTranspose(model.factorAt(top.point));
  const bool found = top.gradientNorm < 0.1 && covariance.diagonal().minCoeff() > kLeastTrueShare;
  if (!found) return std::nullopt;

  const VectorXd means = top.point.head(size);
  const MatrixXd scales = sds.lazyProduct(sds.transpose());
  Achievement result{centres + sds.cwiseProduct(means), scales.cwiseProduct(covariance),
                     Abilities::unscored(students, size)};
  GaussianBelief belief;
  for (Index student = 0; student < students; ++student) {
    model.condition(belief, means, covariance, student);
    result.students.set(student, result.means, sds, belief.mean(), belief.covariance());
  }
  return result;
}

std::optional<Achievement> estimateJointly(const std::vector<MeasuredScores>& measures, const VectorXd& weights) {
  require(!measures.empty() && std::ssize(measures) == weights.size(), "each measure needs a weight");
  const Index students = measures[0].scores.rows();
  const Index occasions = measures[0].scores.cols();
  const Index size = occasions * weights.size();
  MeasuredScores all{.scores = RowMatrix(students, size), .errors = RowMatrix(students, size)};
  MatrixXd combine = MatrixXd::Zero(occasions, size);
  for (Index at = 0; at < size; ++at) {
    const auto& [scores, errors] = measures[at / occasions];
    require(scores.rows() == students && scores.cols() == occasions && errors.rows() == students &&
                errors.cols() == occasions,
            "measures must be alike");
    all.scores.col(at) = scores.col(at % occasions);
    all.errors.col(at) = errors.col(at % occasions);
    combine(at % occasions, at) = weights[at / occasions];
  }
  const std::optional<Achievement> joint = estimateTrueScores(all);
  if (!joint) return std::nullopt;

  const auto combined = [&](const MatrixXd& covariance) -> MatrixXd {
    const MatrixXd half = combine.lazyProduct(covariance);
    return half.lazyProduct(combine.transpose());
  };
  Achievement result{combine.lazyProduct(joint->means), combined(joint->covariance),
                     Abilities::unscored(students, occasions)};
  const VectorXd zeros = VectorXd::Zero(occasions);
  const VectorXd ones = VectorXd::Ones(occasions);
  for (Index student = 0; student < students; ++student) {
    const VectorXd mean = joint->students.means.row(student).transpose();
    result.students.set(student, zeros, ones, combine.lazyProduct(mean),
                        combined(joint->students.covarianceOf(student)));
  }
  return result;
}

}  // namespace exitcast::irt
