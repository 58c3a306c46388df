#pragma once

#include <vector>

#include "landmark/combined_model.h"
#include "numerics/tabulated.h"

namespace exitcast {

// One student's possible futures, a spring at a time. Each is a point of a fixed lattice, so nothing is random.
//
// A test's scatter is split into one draw that raises every score, and the rest. Given the rest, any exit rule is
// met once that draw passes a threshold, which a caller can integrate over exactly.
class ComingScores {
 public:
  // One future's coming test: its scores are `scores + draw * rise`, for a standard normal draw.
  struct Test {
    ScoreVector expected;
    // Multiplies the joint model's scatter.
    double scatter = 1;
    ScoreVector scores;
    ScoreVector rise;
  };

  // All must outlive this.
  ComingScores(const Histories& histories, const CombinedModel& model, const Occasions& springs);

  // From the student's tests up to `history.end`.
  void start(Index student, Rows history);
  // `ahead` counts the springs that were predicted before.
  void predict(int spring, int ahead);
  [[nodiscard]] Test testIn(Index future) const;
  // The future's own point of the lattice for the draw, and the normal value there.
  [[nodiscard]] double uniformOf(Index future) const { return uniforms_(future, ahead_ * curves_.scores()); }
  [[nodiscard]] double normalOf(Index future) const { return normals_(future, ahead_ * curves_.scores()); }
  void update(Index future, const Test& test, double draw, bool meetsRule);
  // Once every future has taken its test.
  void updateCovariance() { filter_.updateCovariance(); }

  [[nodiscard]] Index futures() const { return std::ssize(states_); }
  [[nodiscard]] const GrowthCurves& curves() const { return curves_; }
  [[nodiscard]] const CurveFilter& filter() const { return filter_; }
  [[nodiscard]] const StudentState& state(Index future) const { return states_[future]; }
  [[nodiscard]] const ScoreVector& average() const { return average_; }

 private:
  const Histories& histories_;
  const Transition& transition_;
  const Occasions& springs_;
  GrowthCurves curves_;
  Replay replay_;
  CurveFilter filter_;
  // A row for each distinct row of the springs' design.
  MatrixXd averages_;
  MatrixXd departures_;
  MatrixXd uniforms_;
  MatrixXd normals_;
  std::vector<StudentState> states_;
  Tabulated exp_;
  int ahead_ = 0;
  double lead_ = 0;
  ScoreVector average_;
  ScoreVector departure_;
  // Times its transpose, the scatter's covariance. Its first column raises every score.
  SmallMatrix factor_;
};

}  // namespace exitcast
