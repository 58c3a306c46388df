#pragma once

#include "srem/fit/posterior.h"

namespace exitcast {

// Bounded, so that a step of the filter allocates nothing.
inline constexpr int kMostScores = 6;
using ScoreVector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, kMostScores, 1>;
using EffectVector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, 2 * kMostScores, 1>;
using SmallMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, 2 * kMostScores, 2 * kMostScores>;

// The joint model's account of growth, at one value of its parameters.
struct GrowthCurves {
  // A row per distinct row of a growth design, once multiplied by it. A column per score.
  MatrixXd coefficients;
  SmallMatrix student;
  SmallMatrix residual;
  // What each of a student's own effects adds to the log odds of exit.
  EffectVector link;
  // A column per school.
  MatrixXd schools;
  // Each score's SD among students, which the regressions count it in.
  ScoreVector units;
  // The weights of the scores' mean in those units.
  ScoreVector shares;

  // `point` has one draw.
  GrowthCurves(const Cohort& cohort, const Posterior& point);
  [[nodiscard]] Index scores() const { return units.size(); }
};

// What a student's tests so far say, as far as it depends on their values.
struct StudentState {
  // The mean of the student's effects and the school's together.
  EffectVector effects;
  // How far the last test lay from the curve that was then fitted through it.
  ScoreVector surprise;
  // Whether any test met the exit rule, and whether the last was in kindergarten.
  bool metBefore = false;
  bool inKindergarten = false;
  // As in `Histories`.
  double partway = 0;

  [[nodiscard]] double deviation(Index score, double time) const {
    return effects[score] + (effects.size() > surprise.size() ? time * effects[surprise.size() + score] : 0);
  }
};

// A Kalman filter over a student's effects. It holds what does not depend on the scores' values, so one filter
// serves every future that a student may have.
class CurveFilter {
 public:
  // `curves` must outlive this.
  explicit CurveFilter(const GrowthCurves& curves) : curves_(&curves), covariance_(curves.student) {}

  [[nodiscard]] StudentState start(Index school, double partway) const;

  // Turns to a test at `time`. A score with a missing standard error is not observed.
  void predict(double time, const ScoreVector& errors);
  // Of the test's scores about the student's curve, and of the curve itself.
  [[nodiscard]] const SmallMatrix& innovationCovariance() const { return innovation_; }
  [[nodiscard]] double curveVariance(Index score, double time) const;
  // `innovation` is the scores less the curve, and zero for those that are not observed.
  void update(StudentState& state, const ScoreVector& innovation) const;
  // Once every state has been updated.
  void updateCovariance();

  [[nodiscard]] int tests() const { return tests_; }
  [[nodiscard]] double time() const { return time_; }

 private:
  const GrowthCurves* curves_;
  SmallMatrix covariance_;
  // The covariance of the effects with the scores.
  SmallMatrix spread_;
  SmallMatrix innovation_;
  SmallMatrix gain_;
  ScoreVector observed_;
  double time_ = 0;
  int tests_ = 0;
};

}  // namespace exitcast
