#include "srem/model/score_gaussian.h"

#include "numerics/distributions.h"

namespace exitcast {
namespace {

// Z has two entries in a row at most, so products with it are written out. This is matrix * Z.
template <class Scalar, class Source>
Matrix<Scalar> timesDesign(const Source& matrix, const ScorePattern& pattern, const StudentTerms<Scalar>& terms) {
  const Index scores = terms.residual.rows();
  Matrix<Scalar> result = Matrix<Scalar>::Zero(matrix.rows(), terms.student.rows());
  for (Index j = 0; j < std::ssize(pattern); ++j) {
    result.col(pattern[j].score) += matrix.col(j);
    if (result.cols() > scores) result.col(scores + pattern[j].score) += Scalar(pattern[j].time) * matrix.col(j);
  }
  return result;
}

template <class Scalar>
Matrix<Scalar> covarianceOf(const ScorePattern& pattern, const StudentTerms<Scalar>& terms) {
  const Index scores = terms.residual.rows();
  const Matrix<Scalar>& t = terms.student;
  Matrix<Scalar> covariance(std::ssize(pattern), std::ssize(pattern));
  for (Index j = 0; j < covariance.rows(); ++j) {
    const Observation& b = pattern[j];
    for (Index i = 0; i <= j; ++i) {
      const Observation& a = pattern[i];
      Scalar entry = t(a.score, b.score);
      if (t.rows() > scores) {
        entry += a.time * t(scores + a.score, b.score) + b.time * t(a.score, scores + b.score) +
                 (a.time * b.time) * t(scores + a.score, scores + b.score);
      }
      if (a.row == b.row) entry += terms.residual(a.score, b.score);
      covariance(i, j) = covariance(j, i) = entry;
    }
    covariance(j, j) += b.error * b.error;
  }
  return covariance;
}

}  // namespace

template <class Scalar>
ScoreGaussian<Scalar>::ScoreGaussian(const ScorePattern& pattern, const StudentTerms<Scalar>& terms) {
  const Index effects = terms.student.rows();
  Inverse<Scalar> inverse = invertPositiveDefinite(covarianceOf(pattern, terms));
  precision = std::move(inverse.matrix);
  logNormaliser = -0.5 * (inverse.logDeterminant + kLogTwoPi * static_cast<double>(pattern.size()));
  gain = timesDesign(precision, pattern, terms);
  information = timesDesign(gain.transpose(), pattern, terms);

  const Vector<Scalar> g = terms.student.lazyProduct(terms.link);
  latentWeights = gain.lazyProduct(g);
  schoolDirection.setOnes(effects + 1);
  schoolDirection.head(effects) = -information.lazyProduct(g);
  latentVariance = g.dot(terms.link + schoolDirection.head(effects));
}

template <class Scalar>
void ScoreGaussian<Scalar>::pullBack(const ScorePattern& pattern, const StudentTerms<Scalar>& terms,
                                     const ScoreGaussianGradient<Scalar>& sums, StudentTerms<Scalar>& gradient) const {
  const Index effects = information.rows();
  const Vector<Scalar> g = terms.student.lazyProduct(terms.link);
  const Vector<Scalar> byAg = -sums.bySchoolDirection.head(effects) - sums.byLatentVariance * g;
  const Vector<Scalar> byG = timesDesign(sums.byLoading.transpose(), pattern, terms).transpose() +
                             information.lazyProduct(byAg) +
                             sums.byLatentVariance * (terms.link + schoolDirection.head(effects));
  gradient.link += sums.byLatentVariance * g + terms.student.lazyProduct(byG);

  const Matrix<Scalar> byA = sums.byInformation + byAg.lazyProduct(g.transpose());
  const Matrix<Scalar> gainByA = gain.lazyProduct(byA);
  Matrix<Scalar> byV = sums.byCovariance - (0.5 * sums.students) * precision;
  for (Index j = 0; j < byV.cols(); ++j) {
    for (Index k = 0; k < effects; ++k) byV.col(j) -= gain(j, k) * gainByA.col(k);
    for (Index i = 0; i < byV.rows(); ++i) {
      if (pattern[i].row == pattern[j].row) gradient.residual(pattern[i].score, pattern[j].score) += byV(i, j);
    }
  }
  const Matrix<Scalar> byVDesign = timesDesign(byV, pattern, terms);
  gradient.student += timesDesign(byVDesign.transpose(), pattern, terms) + byG.lazyProduct(terms.link.transpose());
}

template struct ScoreGaussian<double>;
template struct ScoreGaussian<Dual>;

}  // namespace exitcast
