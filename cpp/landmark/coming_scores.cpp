#include "landmark/coming_scores.h"

#include "numerics/lattice.h"
#include "srem/predict/forecast_summary.h"

namespace exitcast {
namespace {

// A factor of `covariance` whose first column is the scores' regression on their mean in `units`. Each column is
// the regression on one more combination, given those before it.
SmallMatrix factorByMean(SmallMatrix covariance, const ScoreVector& units) {
  const Index scores = units.size();
  SmallMatrix factor(scores, scores);
  ScoreVector combination = units.cwiseInverse();
  for (Index column = 0; column < scores; ++column) {
    const ScoreVector spread = covariance.lazyProduct(combination);
    factor.col(column) = spread / std::sqrt(std::fmax(1e-300, combination.dot(spread)));
    covariance -= factor.col(column).lazyProduct(factor.col(column).transpose());
    combination = ScoreVector::Unit(scores, scores - 1 - column);
  }
  return factor;
}

}  // namespace

ComingScores::ComingScores(const Histories& histories, const CombinedModel& model, const Occasions& springs)
    : histories_(histories),
      transition_(model.transition),
      springs_(springs),
      curves_(histories.cohort, model.joint),
      replay_(histories, curves_),
      filter_(curves_),
      averages_(springs.growth.distinct.lazyProduct(curves_.coefficients)),
      departures_(springs.growth.distinct.lazyProduct(transition_.coefficients.topRows(springs.growth.columns()))),
      uniforms_(latticePoints(curves_.scores() == 1 ? 47 : 127, kMostSprings * curves_.scores())),
      normals_(normalScores(uniforms_)),
      states_(uniforms_.rows()),
      exp_(4, 64, [](double x) { return std::exp(x); }) {}

void ComingScores::start(Index student, Rows history) {
  lead_ = histories_.lead[student];
  replay_.start(student);
  for (int row = history.begin; row < history.end; ++row) {
    replay_.predict(row);
    replay_.update();
  }
  filter_ = replay_.filter();
  std::ranges::fill(states_, replay_.state());
}

void ComingScores::predict(int spring, int ahead) {
  const int designRow = springs_.growth.row[spring];
  require(designRow != Design::kNoRow && ahead < kMostSprings, "each spring needs a growth row, and five at most");
  ahead_ = ahead;
  average_ = averages_.row(designRow);
  departure_ = departures_.row(designRow);
  departure_ += lead_ * curves_.units;
  filter_.predict(springs_.time[spring], histories_.cohort.scoring.typicalErrors);
  factor_ = factorByMean(filter_.innovationCovariance(), curves_.units);
}

ComingScores::Test ComingScores::testIn(Index future) const {
  const Index scores = curves_.scores();
  const StudentState& state = states_[future];
  const PastTerms past(curves_, filter_, state);
  Test test{.expected = ScoreVector(scores),
            .scatter = exp_(sumOfProducts(past.scatterTerms(), transition_.logScatter.data())),
            .scores = ScoreVector(scores),
            .rise = ScoreVector(scores)};
  for (Index score = 0; score < scores; ++score) {
    const double departure =
        departure_[score] + sumOfProducts(past.of(score), &transition_.coefficients(springs_.growth.columns(), score));
    double rest = 0;
    for (Index other = 1; other < scores; ++other)
      rest += factor_(score, other) * normals_(future, ahead_ * scores + other);
    test.expected[score] = average_[score] + state.deviation(score, filter_.time()) + departure;
    test.scores[score] = test.expected[score] + test.scatter * rest;
    test.rise[score] = test.scatter * factor_(score, 0);
  }
  return test;
}

void ComingScores::update(Index future, const Test& test, double draw, bool meetsRule) {
  StudentState& state = states_[future];
  ScoreVector innovation(curves_.scores());
  for (Index score = 0; score < innovation.size(); ++score) {
    innovation[score] =
        test.scores[score] + draw * test.rise[score] - average_[score] - state.deviation(score, filter_.time());
  }
  filter_.update(state, innovation);
  state.inKindergarten = false;
  if (meetsRule) state.metBefore = true;
}

}  // namespace exitcast
