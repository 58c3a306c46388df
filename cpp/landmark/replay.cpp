#include "landmark/replay.h"

#include <algorithm>

#include "srem/model/exit_rule.h"

namespace exitcast {

Replay::Replay(const Histories& histories, const GrowthCurves& curves)
    : cohort_(histories.cohort),
      histories_(histories),
      curves_(curves),
      averages_(cohort_.occasions.growth.distinct.lazyProduct(curves.coefficients)),
      filter_(curves) {}

void Replay::start(Index student) {
  filter_ = CurveFilter(curves_);
  state_ = filter_.start(cohort_.school[student], histories_.partway[student]);
}

void Replay::predict(int row) {
  // In SDs (Huber's limit). A normal score passes it about once in 400.
  constexpr double kLargestInnovation = 3;
  const Index scores = curves_.scores();
  const int designRow = cohort_.occasions.growth.row[row];
  const double time = cohort_.occasions.time[row];
  ScoreVector errors(scores);
  for (int score = 0; score < scores; ++score) {
    const bool observed = designRow != Design::kNoRow && !isMissing(cohort_.scores(row, score));
    errors[score] = observed ? cohort_.errorOf(row, score) : kMissing;
  }
  row_ = row;
  filter_.predict(time, errors);
  innovation_.setZero(scores);
  for (Index score = 0; score < scores; ++score) {
    if (isMissing(errors[score])) continue;
    const double limit = kLargestInnovation * std::sqrt(filter_.innovationCovariance()(score, score));
    const double expected = averages_(designRow, score) + state_.deviation(score, time);
    innovation_[score] = std::clamp(cohort_.scores(row, score) - expected, -limit, limit);
  }
  meetsRule_ =
      exitcast::meetsRule(cohort_.scoring.rule, cohort_.occasions.cut.row(row).data(), &cohort_.scores(row, 0));
}

void Replay::update() {
  filter_.update(state_, innovation_);
  filter_.updateCovariance();
  state_.inKindergarten = histories_.grade[row_] == 0;
  if (meetsRule_ == 1) state_.metBefore = true;
}

}  // namespace exitcast
