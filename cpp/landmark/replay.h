#pragma once

#include "landmark/curve_filter.h"
#include "landmark/histories.h"

namespace exitcast {

// Goes through one student's tests in order, so that what is known at each is only what came before it.
class Replay {
 public:
  // Both must outlive this.
  Replay(const Histories& histories, const GrowthCurves& curves);

  void start(Index student);
  // Turns to a test, which `innovation` then describes and `update` takes in.
  void predict(int row);
  void update();

  [[nodiscard]] const CurveFilter& filter() const { return filter_; }
  [[nodiscard]] const StudentState& state() const { return state_; }
  // The scores less the student's curve, limited so that one bad day counts for only so much. Zero where missing.
  [[nodiscard]] const ScoreVector& innovation() const { return innovation_; }
  // 1, 0 or missing.
  [[nodiscard]] double meetsRule() const { return meetsRule_; }

 private:
  const Cohort& cohort_;
  const Histories& histories_;
  const GrowthCurves& curves_;
  MatrixXd averages_;
  CurveFilter filter_;
  StudentState state_;
  int row_ = 0;
  ScoreVector innovation_;
  double meetsRule_ = kMissing;
};

}  // namespace exitcast
