#include "srem/score_gaussian.h"

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

// Calls `visit(i, j)` for every pair of observations from the same test, whose residuals are correlated.
template <class Visit>
void forEachPairInATest(const ScorePattern& pattern, const Visit& visit) {
  for (Index i = 0; i < std::ssize(pattern); ++i) {
    for (Index j = 0; j < std::ssize(pattern); ++j) {
      if (pattern[i].row == pattern[j].row) visit(i, j);
    }
  }
}

}  // namespace

template <class Scalar>
ScoreGaussian<Scalar>::ScoreGaussian(const ScorePattern& pattern, const Parameters<Scalar>& parameters) {
  const Index scores = parameters.residualFactor.rows();
  const Index effects = parameters.studentFactor.rows();
  design.setZero(std::ssize(pattern), effects);
  for (Index i = 0; i < design.rows(); ++i) {
    design(i, pattern[i].score) = 1;
    if (effects > scores) design(i, scores + pattern[i].score) = pattern[i].time;
  }
  const Matrix<Scalar> student = timesTranspose(parameters.studentFactor);
  const Matrix<Scalar> residual = timesTranspose(parameters.residualFactor);
  Matrix<Scalar> covariance = timesTranspose<Scalar>(design.lazyProduct(parameters.studentFactor));
  forEachPairInATest(pattern,
                     [&](Index i, Index j) { covariance(i, j) += residual(pattern[i].score, pattern[j].score); });

  Inverse<Scalar> inverse = invertPositiveDefinite(covariance);
  precision = std::move(inverse.matrix);
  logNormaliser = -0.5 * (inverse.logDeterminant + kLogTwoPi * static_cast<double>(pattern.size()));
  gain = precision.lazyProduct(design);
  information = design.transpose().lazyProduct(gain);

  const Vector<Scalar> g = student.lazyProduct(parameters.link);
  latentWeights = gain.lazyProduct(g);
  schoolDirection.setOnes(effects + 1);
  schoolDirection.head(effects) = -information.lazyProduct(g);
  latentVariance = g.dot(parameters.link + schoolDirection.head(effects));
}

template <class Scalar>
void ScoreGaussian<Scalar>::pullBack(const ScorePattern& pattern, const Parameters<Scalar>& parameters,
                                     const ScoreGaussianGradient<Scalar>& sums, Parameters<Scalar>& gradient) const {
  const Index effects = design.cols();
  const Matrix<Scalar> student = timesTranspose(parameters.studentFactor);
  const Vector<Scalar> g = student.lazyProduct(parameters.link);
  const Vector<Scalar> byAg = -sums.bySchoolDirection.head(effects) - sums.byLatentVariance * g;
  const Vector<Scalar> byG = design.transpose().lazyProduct(sums.byLoading) + information.lazyProduct(byAg) +
                             sums.byLatentVariance * (parameters.link + schoolDirection.head(effects));
  gradient.link += sums.byLatentVariance * g + student.lazyProduct(byG);

  const Matrix<Scalar> byA = sums.byInformation + byAg.lazyProduct(g.transpose());
  const Matrix<Scalar> gainByA = gain.lazyProduct(byA);
  const Matrix<Scalar> byV =
      sums.byCovariance - (0.5 * sums.students) * precision - gainByA.lazyProduct(gain.transpose());
  const Matrix<Scalar> byVDesign = byV.lazyProduct(design);
  const Matrix<Scalar> byT = design.transpose().lazyProduct(byVDesign) + byG.lazyProduct(parameters.link.transpose());
  Matrix<Scalar> byR = Matrix<Scalar>::Zero(parameters.residualFactor.rows(), parameters.residualFactor.rows());
  forEachPairInATest(pattern, [&](Index i, Index j) { byR(pattern[i].score, pattern[j].score) += byV(i, j); });

  gradient.studentFactor += (byT + byT.transpose()).lazyProduct(parameters.studentFactor);
  gradient.residualFactor += (byR + byR.transpose()).lazyProduct(parameters.residualFactor);
}

template struct ScoreGaussian<double>;
template struct ScoreGaussian<Dual>;

}  // namespace exitcast
