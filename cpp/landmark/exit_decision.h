#pragma once

#include <array>

#include "landmark/replay.h"
#include "numerics/progress.h"

namespace exitcast {

// Whether a student exits after a test, given that test: a logistic regression with effects for year and school.
// Where there is a rule it holds a rate for meeting it, for missing it, and for each after having met it before.
struct ExitDecision {
  // For each of `DecisionTerms`, then each hazard term. The intercepts are those of a coming year.
  VectorXd coefficients;
  MatrixXd covariance;
  // What lasts of each school's difference from the rest, and how unsure that is.
  VectorXd schoolEffects;
  VectorXd schoolVariances;
  // What does not last: of a year, and of one school in one year.
  double yearVariance = 0;
  double schoolYearVariance = 0;
  // How far the intercepts lie above those of the average past year. No forecast reads it.
  double drift = 0;
};

inline constexpr int kDecisionTerms = 9;
// The first terms: the rates after missing the rule and after meeting it.
inline constexpr int kDecisionIntercepts = 2;
using DecisionTerms = std::array<double, kDecisionTerms>;

// As `std::clamp`, for a number or a `Pair`.
template <class Number>
Number clamped(Number value, double lowest, double highest) {
  const Number low = Number{} + lowest;
  const Number high = Number{} + highest;
  value = value < low ? low : value;
  return high < value ? high : value;
}

// Of a `Standing`, or of a pair of them.
template <class Number>
std::array<Number, 4> slopeTermsOf(Number margin, Number level, Number linked) {
  return {clamped(margin, -3, 0), clamped(margin, 0, 3), clamped(level, -3, 3), clamped(linked, -10, 10)};
}

// A test as the decision sees it, in `GrowthCurves::units`.
struct Standing {
  bool meetsRule = false;
  bool metBefore = false;
  // Never so in a forecast. Staff seldom exit a student whom they have tested once.
  bool isFirstTest = false;
  // From the rule's nearest cut, or without a rule from the average score.
  double margin = 0;
  // Of the student's curve from the average one, once this test is taken in.
  double level = 0;
  // What the joint model adds to the log odds for a student with that curve.
  double linked = 0;

  static constexpr int kSlopes = 4;

  // The rates come first, and the slopes last.
  [[nodiscard]] DecisionTerms terms() const {
    const double met = meetsRule ? 1 : 0;
    const double before = metBefore ? 1 : 0;
    const auto [below, above, height, link] = slopeTermsOf(margin, level, linked);
    return {1 - met, met, before * (1 - met), before * met, isFirstTest ? 1.0 : 0.0, below, above, height, link};
  }
};

// The mean over the scores of the state's curve, in their units.
inline double meanLevel(const GrowthCurves& curves, const StudentState& state, double time) {
  double sum = 0;
  for (Index score = 0; score < curves.scores(); ++score) sum += state.deviation(score, time) * curves.shares[score];
  return sum;
}

inline double linkedLogOdds(const GrowthCurves& curves, const StudentState& state, Index school) {
  double sum = 0;
  for (Index effect = 0; effect < curves.link.size(); ++effect)
    sum += curves.link[effect] * (state.effects[effect] - curves.schools(effect, school));
  return sum;
}

// For each of the rule's conditions: one over its weighted sum's unit.
VectorXd conditionScales(const GrowthCurves& curves, const RowMatrix& rule);

// A test counts for the school of the one before it, which is the school that a forecast knows.
ExitDecision fitExitDecision(const Histories& histories, const GrowthCurves& curves, const Progress& progress);

}  // namespace exitcast
