#pragma once

#include "numerics/random.h"
#include "srem/fit/posterior.h"
#include "srem/model/cohort.h"
#include "srem/model/parameters.h"
#include "srem/simulate.h"

namespace exitcast::testing {

// Springs of the study design: growth is an intercept and time, and the hazard has an intercept per period.
inline Occasions studyOccasions(const VectorXi& period) {
  Occasions occasions;
  occasions.time = period.cast<double>();
  occasions.growth = {.distinct = RowMatrix{{1, 0}, {1, 1}, {1, 2}, {1, 3}, {1, 4}}, .row = period};
  occasions.hazard = {.distinct = RowMatrix::Identity(5, 5), .row = period, .intercepts = 5};
  occasions.cut = studyCuts()(period);
  return occasions;
}

inline Cohort studyCohort(const SimulationOptions& options, ExitBy exitBy) {
  const std::vector<SimulatedTest> tests = simulateStudy(options, exitBy);
  const int rows = static_cast<int>(tests.size());
  Cohort cohort;
  cohort.firstRow.setZero(options.students + 1);
  cohort.school.resize(options.students);
  cohort.schools = options.schools;
  cohort.scores.resize(rows, 1);
  cohort.exited.resize(rows);
  VectorXi period(rows);
  for (int row = 0; row < rows; ++row) {
    const SimulatedTest& test = tests[row];
    cohort.firstRow[test.student + 1] = row + 1;
    cohort.school[test.student] = test.school;
    cohort.scores(row, 0) = test.scores[0];
    cohort.exited[row] = test.exited ? 1 : 0;
    period[row] = test.grade - 3;
  }
  cohort.occasions = studyOccasions(period);
  return cohort;
}

// Adds scores that follow the first, and leaves holes among the scores and the outcomes.
inline void roughen(Cohort& cohort, Index scores, std::uint64_t seed) {
  Random random(seed);
  cohort.scores.conservativeResize(Eigen::NoChange, scores);
  cohort.scoring = {.rule = RowMatrix::Identity(scores, scores),
                    .summary = VectorXd::Ones(scores),
                    .typicalErrors = VectorXd::Zero(scores)};
  cohort.occasions.cut = cohort.occasions.cut.replicate(1, scores).eval();
  if (scores > 1)
    cohort.errors = random.normals(cohort.scores.size()).cwiseAbs().reshaped(cohort.scores.rows(), scores);
  for (Index row = 0; row < cohort.scores.rows(); ++row) {
    for (Index score = 1; score < scores; ++score) cohort.scores(row, score) = cohort.scores(row, 0) + random.normal();
    for (double& score : cohort.scores.row(row)) score = random.chance(0.15) ? kMissing : score;
    if (random.chance(0.1)) cohort.exited[row] = kUnknownOutcome;
  }
}

// Near the values that the study design is simulated from.
inline VectorXd plausiblePoint(const Layout& layout, std::uint64_t seed) {
  VectorXd point = 0.3 * Random(seed).normals(layout.size());
  point.head(layout.growth.size) += Eigen::Vector2d(63, 2.4).replicate(layout.scores, 1);
  point.segment(layout.hazard.start, layout.hazard.size) += VectorXd::LinSpaced(layout.hazard.size, -3, 3);
  point.segment(layout.link.start, layout.link.size).array() += 1.2 / static_cast<double>(layout.scores);
  point.segment(layout.student.start, layout.scores).array() += 0.6;
  point.segment(layout.student.start + layout.scores, layout.effects - layout.scores).array() -= 0.7;
  point.segment(layout.school.start, layout.school.size).array() -= 0.9;
  return point;
}

// The largest difference, relative to the expected entry's size or to one, whichever is larger.
inline double relativeError(const MatrixXd& actual, const MatrixXd& expected) {
  return ((actual - expected).array().abs() / expected.array().abs().max(1)).maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace exitcast::testing
