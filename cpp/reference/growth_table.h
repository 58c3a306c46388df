#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "numerics/summaries.h"

namespace exitcast {

// A part of the next score's mean and SD, at even steps of an earlier score.
struct GrowthCurve {
  double from = 0;
  double step = 1;
  VectorXd means;
  VectorXd sds;

  // Straight between the steps, and flat beyond them.
  [[nodiscard]] Moments at(double score) const {
    const double place = std::clamp((score - from) / step, 0.0, static_cast<double>(means.size() - 1));
    const Index left = std::min(static_cast<Index>(place), means.size() - 2);
    const double share = place - static_cast<double>(left);
    return {.mean = means[left] + share * (means[left + 1] - means[left]),
            .sd = sds[left] + share * (sds[left + 1] - sds[left])};
  }

  // The same, but a score above the last step goes on raising the mean.
  [[nodiscard]] Moments risingAt(double score) const {
    const Index last = means.size() - 1;
    Moments result = at(score);
    result.mean += std::max(0.0, (score - from) / step - static_cast<double>(last)) * (means[last] - means[last - 1]);
    return result;
  }
};

struct GrowthFromTwo {
  GrowthCurve last;
  GrowthCurve before;
};

// The test of one grade, given the last one or two.
struct GradeGrowth {
  // What a middling student is expected to score.
  double usual = 0;
  GrowthCurve givenOne;
  std::optional<GrowthFromTwo> givenTwo;
};

struct NextScore {
  double mean = 0;
  double sd = 1;
  // How far the mean lies above the grade's usual one, in about the SD of a grade's expected scores.
  double level = 0;
};

// How students grew elsewhere: the next score is normal, given the last one or two.
struct GrowthTable {
  // From grade 1.
  std::vector<GradeGrowth> grades;

  // `before` may be missing. Whoever repeats or skips a grade grows as the rest of their last grade do.
  [[nodiscard]] NextScore after(int lastGrade, double last, double before) const {
    constexpr double kSmallestSd = 5;
    constexpr double kSdOfMeans = 30;
    const GradeGrowth& grade = grades[std::min<size_t>(lastGrade, grades.size() - 1)];
    Moments next;
    if (grade.givenTwo && !isMissing(before)) {
      const Moments added = grade.givenTwo->before.at(before);
      next = grade.givenTwo->last.risingAt(last);
      next = {.mean = next.mean + added.mean, .sd = next.sd + added.sd};
    } else {
      next = grade.givenOne.risingAt(last);
    }
    return {.mean = next.mean,
            .sd = std::max(kSmallestSd, next.sd),
            .level = std::clamp((next.mean - grade.usual) / kSdOfMeans, -2.5, 2.5)};
  }

  void check() const;
};

// A cohort's overall scores, in order of student and time. Scores and cuts are on the table's scale.
struct ScoreHistories {
  // Student j has rows firstRow[j] up to firstRow[j + 1].
  VectorXi firstRow;
  VectorXd score;
  VectorXi grade;
  // Counts the years.
  VectorXi clock;
  VectorXi school;
  // Where a score is an estimate, its standard error, and otherwise missing. Empty if none is.
  VectorXd error = VectorXd::Zero(0);

  // The score of the year before a row's, which is missing unless that year was tested.
  [[nodiscard]] double scoreBefore(Index student, int row) const {
    return row > firstRow[student] && clock[row - 1] == clock[row] - 1 ? score[row - 1] : kMissing;
  }
  [[nodiscard]] Index students() const { return firstRow.size() - 1; }
  void check() const;
};

// Per row: what the table expected of it. Missing unless the student was tested the year before, a grade lower.
struct ExpectedScores {
  VectorXd mean;
  VectorXd sd;
  VectorXd level;
};

ExpectedScores expectPastScores(const ScoreHistories& histories, const GrowthTable& table);

}  // namespace exitcast
