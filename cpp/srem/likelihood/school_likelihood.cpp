#include "srem/likelihood/school_likelihood.h"

#include "numerics/polynomial.h"
#include "numerics/small_loops.h"

namespace exitcast {

template <class Scalar, int Size>
Scalar* SchoolLikelihood<Scalar, Size>::integralOf(int student) {
  const int periodsBefore = data_.students[student].firstPeriod - data_.students[firstStudent_].firstPeriod;
  return integrals_.data() + kMeanDerivatives * (student - firstStudent_) + kOffsetDerivatives * periodsBefore;
}

template <class Scalar, int Size>
Scalar* SchoolLikelihood<Scalar, Size>::weightedResidualsOf(int student) {
  return weightedResiduals_.data() + (data_.students[student].firstScore - data_.students[firstStudent_].firstScore);
}

template <class Scalar, int Size>
void SchoolLikelihood<Scalar, Size>::load(Index school) {
  const Index effects = size() - 1;
  shared_.dropRarePatterns();
  groups_.clear();
  for (const PackedData::Group& group : data_.schools[school])
    groups_.push_back({group, &shared_.termsOf(group.pattern)});
  firstStudent_ = groups_.empty() ? 0 : groups_.front().begin;
  const int endStudent = groups_.empty() ? 0 : groups_.back().end;
  const Student& first = data_.students[firstStudent_];
  const Student& end = data_.students[endStudent];

  offsets_.resize(end.firstPeriod - first.firstPeriod);
  for (size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = shared_.offsetOf(data_.periods[first.firstPeriod + i]);
  weightedResiduals_.resize(end.firstScore - first.firstScore);
  latentMeans_.resize(endStudent - firstStudent_);
  integrals_.resize(kMeanDerivatives * latentMeans_.size() + kOffsetDerivatives * offsets_.size());

  scoreConstant_ = 0;
  scoreSlope_.setZero(effects + 1);
  scoreCurvature_.setZero(effects + 1, effects + 1);
  for (const Group& group : groups_) {
    const ScoreGaussian<Scalar>& gaussian = group.terms->gaussian;
    const Index count = gaussian.precision.rows();
    if (std::ssize(scratch_) < 3 * count) scratch_.resize(3 * count);
    Scalar* residuals = scratch_.data();
    Scalar* residualSums = residuals + count;
    for (Index i = 0; i < count; ++i) residualSums[i] = 0;
    for (int student = group.begin; student < group.end; ++student) {
      const PackedData::Score* scores = data_.scores.data() + data_.students[student].firstScore;
      for (Index i = 0; i < count; ++i) {
        residuals[i] = scores[i].value - shared_.expectedScores[scores[i].cell];
        residualSums[i] += residuals[i];
      }
      Scalar* weighted = weightedResidualsOf(student);
      for (Index i = 0; i < count; ++i) weighted[i] = dot(&gaussian.precision(0, i), residuals, count);
      scoreConstant_ += gaussian.logNormaliser - 0.5 * dot(weighted, residuals, count);
      latentMeans_[student - firstStudent_] = dot(gaussian.latentWeights.data(), residuals, count);
    }
    for (Index j = 0; j < effects; ++j) {
      scoreSlope_[j] += dot(gaussian.gain.data() + j * count, residualSums, count);
      addScaled<Scalar>(&scoreCurvature_(0, j), group.end - group.begin, &gaussian.information(0, j), effects);
    }
  }
}

template <class Scalar, int Size>
[[gnu::always_inline]] inline ExitHistory<Scalar> SchoolLikelihood<Scalar, Size>::historyOf(int student,
                                                                                            const Group& group) const {
  const Student& own = data_.students[student];
  return {
      .offsets = std::span(offsets_).subspan(own.firstPeriod - data_.students[firstStudent_].firstPeriod, own.periods),
      .endsInExit = own.endsInExit,
      .mean = latentMeans_[student - firstStudent_] + group.anchor,
      .variance = group.terms->gaussian.latentVariance};
}

template <class Scalar, int Size>
void SchoolLikelihood<Scalar, Size>::integrate(Group& group) {
  std::array<Scalar, kMeanDerivatives> sums{};
  for (int student = group.begin; student < group.end; ++student) {
    Scalar* integral = integralOf(student);
    integrator_.integrate(student, data_.students[student].kind, historyOf(student, group), integral);
    for (int order = 0; order < kMeanDerivatives; ++order) sums[order] += integral[order];
  }
  group.series = {sums[0], sums[1], 0.5 * sums[2], (1.0 / 6) * sums[3], (1.0 / 24) * sums[4]};
}

template <class Scalar, int Size>
void SchoolLikelihood<Scalar, Size>::moveTo(const Effects& z) {
  z_ = z;
  effects_ = factor_.lazyProduct(z);
  slope_ = scoreSlope_ - scoreCurvature_.lazyProduct(effects_);
  curvature_ = scoreCurvature_;
  logJoint_ = scoreConstant_ + 0.5 * (effects_.dot(scoreSlope_ + slope_) - z.dot(z));

  for (Group& group : groups_) {
    if (!data_.model.hazard) break;
    const auto direction = directionOf(group);
    const Scalar schoolPart = direction.dot(effects_);
    if (!integrator_.isSmall(valueOf(schoolPart - group.anchor), valueOf(group.terms->gaussian.latentVariance))) {
      group.anchor = schoolPart;
      integrate(group);
    }
    group.drift = schoolPart - group.anchor;
    polynomialAt<kMeanDerivatives, 4>(group.series.data(), group.drift, group.sums.data());
    logJoint_ += group.sums[0];
    slope_ += group.sums[1] * direction;
    curvature_ -= (group.sums[2] * direction).lazyProduct(direction.transpose());
  }
  const Square scaled = curvature_.lazyProduct(factor_);
  inverseM_ = Square::Identity(size(), size()) + factor_.transpose().lazyProduct(scaled);
  logDeterminantM_ = sweep(inverseM_);
}

template <class Scalar, int Size>
auto SchoolLikelihood<Scalar, Size>::newtonStep() const -> Effects {
  const Effects ascent = factor_.transpose().lazyProduct(slope_) - z_;
  return inverseM_.lazyProduct(ascent);
}

template <class Scalar, int Size>
auto SchoolLikelihood<Scalar, Size>::chebyshevCorrection(const Effects& step) const -> Effects {
  const Effects move = factor_.lazyProduct(step);
  Effects extraSlope = Effects::Zero(size());
  for (const Group& group : groups_) {
    const Scalar along = directionOf(group).dot(move);
    extraSlope += (0.5 * group.sums[3] * along * along) * directionOf(group);
  }
  const Effects ascent = factor_.transpose().lazyProduct(extraSlope);
  return inverseM_.lazyProduct(ascent);
}

// The result is F - log|M| / 2 at the mode. The mode moves with the parameters, and that changes log|M|.
// With w = M^-1 times the z-gradient of -log|M| / 2, the total derivative equals the partial derivative of
//   F + (F's slope along w) + trace(M^-1 times F's Hessian) / 2,
// holding z, w and M^-1 fixed. In terms of b, the shift is L w and the covariance is L M^-1 L'.
template <class Scalar, int Size>
void SchoolLikelihood<Scalar, Size>::addGradient() {
  const Square spread = factor_.lazyProduct(inverseM_);
  Correction correction{.covariance = spread.lazyProduct(factor_.transpose()), .shift = {}};

  Effects determinantSlope = Effects::Zero(size());
  for (const Group& group : groups_) {
    const auto direction = directionOf(group);
    determinantSlope += (0.5 * group.sums[3] * direction.dot(correction.covariance.lazyProduct(direction))) * direction;
  }
  const Effects w = spread.transpose().lazyProduct(determinantSlope);
  correction.shift = factor_.lazyProduct(w);

  const Effects byEffects = slope_ + determinantSlope - curvature_.lazyProduct(correction.shift);
  Square::Map(shared_.bySchoolFactor.data(), size(), size()) +=
      byEffects.lazyProduct(z_.transpose()) + slope_.lazyProduct(w.transpose()) - curvature_.lazyProduct(spread);
  for (const Group& group : groups_) addGroupGradient(group, correction);
}

template <class Scalar, int Size>
void SchoolLikelihood<Scalar, Size>::addGroupGradient(const Group& group, const Correction& correction) {
  const ScoreGaussian<Scalar>& gaussian = group.terms->gaussian;
  ScoreGaussianGradient<Scalar>& by = group.terms->by;
  const Index count = gaussian.precision.rows();
  const Index effects = size() - 1;
  Scalar* residuals = scratch_.data();
  Scalar* schoolPart = residuals + count;
  Scalar* shiftPart = schoolPart + count;
  for (Index i = 0; i < count; ++i) {
    schoolPart[i] = shiftPart[i] = 0;
    for (Index j = 0; j < effects; ++j) {
      schoolPart[i] += gaussian.gain(i, j) * effects_[j];
      shiftPart[i] += gaussian.gain(i, j) * correction.shift[j];
    }
  }
  // A student adds H + shift H' + halfVariance H'' to the function that is differentiated, with H at the anchor.
  const Effects spreadDirection = correction.covariance.lazyProduct(directionOf(group));
  const Scalar shift = group.drift + directionOf(group).dot(correction.shift);
  const Scalar halfVariance = 0.5 * directionOf(group).dot(spreadDirection) + group.drift * (shift - 0.5 * group.drift);
  const auto combined = [&](const Scalar* h) { return h[0] + shift * h[1] + halfVariance * h[2]; };

  for (int student = group.begin; student < group.end; ++student) {
    const Student& own = data_.students[student];
    Scalar byMean = 0;
    if (own.periods > 0) {
      Scalar* h = integralOf(student);
      integrator_.complete(own.kind, historyOf(student, group), h);
      byMean = combined(h + 1);

      // Smoothing by a normal solves the heat equation, so dH / dvariance = (H'' + H'^2) / 2.
      const std::array<Scalar, 3> byVariance{0.5 * (h[2] + h[1] * h[1]), 0.5 * h[3] + h[1] * h[2],
                                             0.5 * h[4] + h[2] * h[2] + h[1] * h[3]};
      by.byLatentVariance += combined(byVariance.data());
      for (int i = 0; i < own.periods; ++i) {
        const PackedData::Period& period = data_.periods[own.firstPeriod + i];
        const Scalar byOffset = combined(h + integralSize(i));
        shared_.byOffset[period.designRow] += byOffset;
        shared_.byScoreTerm += period.scoreTerm * byOffset;
      }
    }
    const Scalar* weighted = weightedResidualsOf(student);
    for (Index i = 0; i < count; ++i) residuals[i] = weighted[i] - schoolPart[i];
    for (Index i = 0; i < count; ++i) {
      const Scalar byExpected = residuals[i] - shiftPart[i] - byMean * gaussian.latentWeights[i];
      shared_.byExpectedScore[data_.scores[own.firstScore + i].cell] += byExpected;
      by.byLoading[i] += byMean * residuals[i];
      addScaled(&by.byCovariance(0, i), byExpected - 0.5 * residuals[i], residuals, count);
    }
  }
  const double students = group.end - group.begin;
  by.students += students;
  for (Index j = 0; j < effects; ++j) {
    addScaled<Scalar>(&by.byInformation(0, j), -0.5 * students, &correction.covariance(0, j), effects);
  }
  Effects::Map(by.bySchoolDirection.data(), size()) +=
      group.sums[1] * correction.shift + group.sums[2] * spreadDirection;
}

template class SchoolLikelihood<double, kUsualSchoolEffects>;
template class SchoolLikelihood<double, Eigen::Dynamic>;
template class SchoolLikelihood<Dual, kUsualSchoolEffects>;
template class SchoolLikelihood<Dual, Eigen::Dynamic>;

}  // namespace exitcast
