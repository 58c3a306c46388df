#include "srem/school_likelihood.h"

namespace exitcast {
namespace {

// Plain loops beat Eigen's on vectors of two to five numbers.
template <class Scalar>
Scalar dot(const Scalar* a, const Scalar* b, Index size) {
  Scalar sum = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (Index i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

template <class Scalar>
void addScaled(Scalar* sum, Scalar scale, const Scalar* values, Index size) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (Index i = 0; i < size; ++i) sum[i] += scale * values[i];
}

template <class Scalar>
void growTo(Vector<Scalar>& buffer, Index size) {
  if (buffer.size() < size) buffer.resize(size);
}

// The first entries of `result` become matrix * vector, for as much of the vector as the matrix has columns.
template <class Scalar>
void multiply(const Matrix<Scalar>& matrix, const Vector<Scalar>& vector, Vector<Scalar>& result) {
  growTo(result, matrix.rows());
  std::fill_n(result.data(), matrix.rows(), 0);
  for (Index j = 0; j < matrix.cols(); ++j) {
    addScaled(result.data(), vector[j], matrix.data() + j * matrix.rows(), matrix.rows());
  }
}

}  // namespace

template <class Scalar>
Scalar* SchoolLikelihood<Scalar>::integralOf(int student) {
  const int periodsBefore = data_.students[student].firstPeriod - data_.students[firstStudent_].firstPeriod;
  return integrals_.data() + kMeanDerivatives * (student - firstStudent_) + kOffsetDerivatives * periodsBefore;
}

template <class Scalar>
Scalar* SchoolLikelihood<Scalar>::weightedResidualsOf(int student) {
  return weightedResiduals_.data() + (data_.students[student].firstScore - data_.students[firstStudent_].firstScore);
}

template <class Scalar>
void SchoolLikelihood<Scalar>::load(Index school) {
  const Index effects = data_.layout.effects;
  groups_ = data_.schools[school];
  firstStudent_ = groups_.empty() ? 0 : groups_.front().begin;
  const int endStudent = groups_.empty() ? 0 : groups_.back().end;
  const Student& first = data_.students[firstStudent_];
  const Student& end = data_.students[endStudent];

  offsets_.resize(end.firstPeriod - first.firstPeriod);
  for (size_t i = 0; i < offsets_.size(); ++i) {
    const Arrangement::Period& period = data_.periods[first.firstPeriod + i];
    offsets_[i] = shared_.offsets[period.designRow] + period.scoreTerm * shared_.parameters.scoreTerm;
  }
  weightedResiduals_.resize(end.firstScore - first.firstScore);
  latentMeans_.resize(endStudent - firstStudent_);
  integrals_.resize(kMeanDerivatives * latentMeans_.size() + kOffsetDerivatives * offsets_.size());
  skews_.resize(groups_.size());

  scoreConstant_ = 0;
  scoreSlope_.setZero(effects + 1);
  scoreCurvature_.setZero(effects + 1, effects + 1);
  for (const Group& group : groups_) {
    const ScoreGaussian<Scalar>& gaussian = shared_.gaussians[group.pattern];
    const Index size = gaussian.precision.rows();
    growTo(residuals_, size);
    growTo(residualSum_, size);
    std::fill_n(residualSum_.data(), size, 0);
    for (int student = group.begin; student < group.end; ++student) {
      const Arrangement::Score* scores = data_.scores.data() + data_.students[student].firstScore;
      for (Index i = 0; i < size; ++i) {
        residuals_[i] = scores[i].value - shared_.expectedScores[scores[i].cell];
        residualSum_[i] += residuals_[i];
      }
      Scalar* weighted = weightedResidualsOf(student);
      for (Index i = 0; i < size; ++i) weighted[i] = dot(&gaussian.precision(0, i), residuals_.data(), size);
      scoreConstant_ += gaussian.logNormaliser - 0.5 * dot(weighted, residuals_.data(), size);
      latentMeans_[student - firstStudent_] = dot(gaussian.latentWeights.data(), residuals_.data(), size);
    }
    for (Index j = 0; j < effects; ++j) {
      scoreSlope_[j] += dot(gaussian.gain.data() + j * size, residualSum_.data(), size);
      addScaled<Scalar>(&scoreCurvature_(0, j), group.end - group.begin, &gaussian.information(0, j), effects);
    }
  }
}

template <class Scalar>
void SchoolLikelihood<Scalar>::moveTo(const Vector<Scalar>& z) {
  const Matrix<Scalar>& factor = shared_.parameters.schoolFactor;
  const Index size = z.size();
  z_ = z;
  effects_ = factor.lazyProduct(z);
  slope_ = scoreSlope_ - scoreCurvature_.lazyProduct(effects_);
  curvature_ = scoreCurvature_;
  logJoint_ = scoreConstant_ + 0.5 * (effects_.dot(scoreSlope_ + slope_) - z.dot(z));

  const int firstPeriod = data_.students[firstStudent_].firstPeriod;
  for (size_t g = 0; data_.model.hazard && g < groups_.size(); ++g) {
    const ScoreGaussian<Scalar>& gaussian = shared_.gaussians[groups_[g].pattern];
    const Scalar* direction = gaussian.schoolDirection.data();
    const Scalar schoolPart = dot(direction, effects_.data(), size);
    std::array<Scalar, 4> sums{};
    for (int student = groups_[g].begin; student < groups_[g].end; ++student) {
      const Student& own = data_.students[student];
      Scalar* integral = integralOf(student);
      integrate_(student,
                 {.offsets = std::span(offsets_).subspan(own.firstPeriod - firstPeriod, own.periods),
                  .endsInExit = own.endsInExit,
                  .mean = latentMeans_[student - firstStudent_] + schoolPart,
                  .variance = gaussian.latentVariance},
                 integral);
      for (size_t order = 0; order < sums.size(); ++order) sums[order] += integral[order];
    }
    logJoint_ += sums[0];
    addScaled(slope_.data(), sums[1], direction, size);
    for (Index j = 0; j < size; ++j) addScaled(&curvature_(0, j), -sums[2] * direction[j], direction, size);
    skews_[g] = sums[3];
  }
  const Matrix<Scalar> scaled = curvature_.lazyProduct(factor);
  inverseM_ =
      invertPositiveDefinite<Scalar>(Matrix<Scalar>::Identity(size, size) + factor.transpose().lazyProduct(scaled));
}

template <class Scalar>
Vector<Scalar> SchoolLikelihood<Scalar>::newtonStep() const {
  const Vector<Scalar> ascent = shared_.parameters.schoolFactor.transpose().lazyProduct(slope_) - z_;
  return inverseM_.matrix.lazyProduct(ascent);
}

// The result is F - log|M| / 2 at the mode. The mode moves with the parameters, and that changes log|M|.
// With w = M^-1 times the z-gradient of -log|M| / 2, the total derivative equals the partial derivative of
//   F + (F's slope along w) + trace(M^-1 times F's Hessian) / 2,
// holding z, w and M^-1 fixed. In terms of b, the shift is L w and the covariance is L M^-1 L'.
template <class Scalar>
void SchoolLikelihood<Scalar>::addGradient() {
  const Matrix<Scalar>& factor = shared_.parameters.schoolFactor;
  const Index size = z_.size();
  const Matrix<Scalar> spread = factor.lazyProduct(inverseM_.matrix);
  Correction correction{.covariance = spread.lazyProduct(factor.transpose()), .shift = {}};

  Vector<Scalar> determinantSlope = Vector<Scalar>::Zero(size);
  for (size_t g = 0; data_.model.hazard && g < groups_.size(); ++g) {
    const Vector<Scalar>& direction = shared_.gaussians[groups_[g].pattern].schoolDirection;
    multiply(correction.covariance, direction, spreadDirection_);
    const Scalar variance = dot(direction.data(), spreadDirection_.data(), size);
    addScaled(determinantSlope.data(), 0.5 * variance * skews_[g], direction.data(), size);
  }
  const Vector<Scalar> w = spread.transpose().lazyProduct(determinantSlope);
  correction.shift = factor.lazyProduct(w);

  const Vector<Scalar> byEffects = slope_ + determinantSlope - curvature_.lazyProduct(correction.shift);
  shared_.bySchoolFactor +=
      byEffects.lazyProduct(z_.transpose()) + slope_.lazyProduct(w.transpose()) - curvature_.lazyProduct(spread);
  for (const Group& group : groups_) addGroupGradient(group, correction);
}

template <class Scalar>
void SchoolLikelihood<Scalar>::addGroupGradient(const Group& group, const Correction& correction) {
  const ScoreGaussian<Scalar>& gaussian = shared_.gaussians[group.pattern];
  ScoreGaussianGradient<Scalar>& by = shared_.byGaussian[group.pattern];
  const Index size = gaussian.precision.rows();
  const Index effects = data_.layout.effects;
  multiply(gaussian.gain, effects_, schoolPart_);
  multiply(gaussian.gain, correction.shift, shiftPart_);
  multiply(correction.covariance, gaussian.schoolDirection, spreadDirection_);
  // A student adds H + shift H' + halfVariance H'' to the function that is differentiated.
  const Scalar shift = dot(gaussian.schoolDirection.data(), correction.shift.data(), effects + 1);
  const Scalar halfVariance = 0.5 * dot(gaussian.schoolDirection.data(), spreadDirection_.data(), effects + 1);
  const auto combined = [&](const Scalar* h) { return h[0] + shift * h[1] + halfVariance * h[2]; };

  Scalar firstSum = 0;
  Scalar secondSum = 0;
  for (int student = group.begin; student < group.end; ++student) {
    const Student& own = data_.students[student];
    Scalar byMean = 0;
    if (own.periods > 0) {
      const Scalar* h = integralOf(student);
      byMean = combined(h + 1);
      firstSum += h[1];
      secondSum += h[2];
      // Smoothing by a normal solves the heat equation, so dH / dvariance = (H'' + H'^2) / 2.
      const std::array<Scalar, 3> byVariance{0.5 * (h[2] + h[1] * h[1]), 0.5 * h[3] + h[1] * h[2],
                                             0.5 * h[4] + h[2] * h[2] + h[1] * h[3]};
      by.byLatentVariance += combined(byVariance.data());
      for (int i = 0; i < own.periods; ++i) {
        const Arrangement::Period& period = data_.periods[own.firstPeriod + i];
        const Scalar byOffset = combined(h + integralSize(i));
        shared_.byOffset[period.designRow] += byOffset;
        shared_.byScoreTerm += period.scoreTerm * byOffset;
      }
    }
    const Scalar* weighted = weightedResidualsOf(student);
    for (Index i = 0; i < size; ++i) residuals_[i] = weighted[i] - schoolPart_[i];
    for (Index i = 0; i < size; ++i) {
      const Scalar byExpected = residuals_[i] - shiftPart_[i] - byMean * gaussian.latentWeights[i];
      shared_.byExpectedScore[data_.scores[own.firstScore + i].cell] += byExpected;
      by.byLoading[i] += byMean * residuals_[i];
      addScaled(&by.byCovariance(0, i), byExpected - 0.5 * residuals_[i], residuals_.data(), size);
    }
  }
  const double count = group.end - group.begin;
  by.students += count;
  for (Index j = 0; j < effects; ++j) {
    addScaled<Scalar>(&by.byInformation(0, j), -0.5 * count, &correction.covariance(0, j), effects);
  }
  addScaled(by.bySchoolDirection.data(), firstSum, correction.shift.data(), effects + 1);
  addScaled(by.bySchoolDirection.data(), secondSum, spreadDirection_.data(), effects + 1);
}

template class SchoolLikelihood<double>;
template class SchoolLikelihood<Dual>;

}  // namespace exitcast
