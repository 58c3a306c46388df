#include "landmark/curve_filter.h"

#include "numerics/positive_definite.h"
#include "srem/model/parameters.h"

namespace exitcast {

GrowthCurves::GrowthCurves(const Cohort& cohort, const Posterior& point) {
  const Layout layout(cohort, point.model);
  require(layout.scores <= kMostScores, "there are too many scores");
  require(point.draws() == 1 && point.schoolEffects.size() == cohort.schools * (layout.effects + 1),
          "the joint model must be one point, with each school's effects");
  const Parameters<double> parameters = layout.unpack<double>(point.parameters.col(0));
  coefficients = parameters.growth;
  student = timesTranspose(parameters.studentFactor);
  residual = timesTranspose(parameters.residualFactor);
  link = parameters.link;
  schools = point.schoolEffects.reshaped(layout.effects + 1, cohort.schools).topRows(layout.effects);
  units = (student.diagonal().head(layout.scores) + residual.diagonal() + cohort.scoring.typicalErrors.cwiseAbs2())
              .cwiseSqrt();
  shares = units.cwiseInverse() / static_cast<double>(layout.scores);
}

StudentState CurveFilter::start(Index school, double partway) const {
  return {
      .effects = curves_->schools.col(school), .surprise = ScoreVector::Zero(curves_->scores()), .partway = partway};
}

void CurveFilter::predict(double time, const ScoreVector& errors) {
  const Index scores = curves_->scores();
  const bool slopes = covariance_.rows() > scores;
  time_ = time;
  spread_ = covariance_.leftCols(scores);
  if (slopes) spread_ += time * covariance_.rightCols(scores);
  innovation_ = curves_->residual + spread_.topRows(scores);
  if (slopes) innovation_ += time * spread_.bottomRows(scores);
  observed_.setOnes(scores);
  for (Index score = 0; score < scores; ++score) {
    if (!isMissing(errors[score])) {
      innovation_(score, score) += errors[score] * errors[score];
      continue;
    }
    observed_[score] = 0;
    spread_.col(score).setZero();
    innovation_.row(score).setZero();
    innovation_.col(score).setZero();
    innovation_(score, score) = 1;
  }
  SmallMatrix precision = innovation_;
  sweep(precision);
  gain_ = spread_.lazyProduct(precision);
}

double CurveFilter::curveVariance(Index score, double time) const {
  const Index slope = curves_->scores() + score;
  if (slope >= covariance_.rows()) return covariance_(score, score);
  return covariance_(score, score) + time * (2 * covariance_(slope, score) + time * covariance_(slope, slope));
}

void CurveFilter::update(StudentState& state, const ScoreVector& innovation) const {
  const Index scores = innovation.size();
  const Index effects = gain_.rows();
  for (Index score = 0; score < scores; ++score)
    state.surprise[score] = innovation[score] + state.deviation(score, time_);
  for (Index score = 0; score < scores; ++score) {
    for (Index effect = 0; effect < effects; ++effect)
      state.effects[effect] += gain_(effect, score) * innovation[score];
  }
  for (Index score = 0; score < scores; ++score)
    state.surprise[score] = observed_[score] * (state.surprise[score] - state.deviation(score, time_));
}

void CurveFilter::updateCovariance() {
  covariance_ -= gain_.lazyProduct(spread_.transpose());
  if (observed_.sum() > 0) ++tests_;
}

}  // namespace exitcast
