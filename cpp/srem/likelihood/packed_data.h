#pragma once

#include <vector>

#include "srem/model/exit_records.h"
#include "srem/model/parameters.h"
#include "srem/model/score_patterns.h"

namespace exitcast {

// For a student who has too few others like them.
inline constexpr int kNoKind = -1;

// A cohort laid out flat in the order in which the likelihood reads it: by school, pattern and student.
struct PackedData {
  struct Score {
    double value;
    // Its place in the table of expected scores: the growth design's row, times the scores, plus the score.
    int cell;
  };
  struct Period {
    double scoreTerm;
    int designRow;

    auto operator<=>(const Period&) const = default;
  };
  struct Student {
    int firstScore;
    int firstPeriod;
    int periods;
    bool endsInExit;
    // Shared by students whose pattern, periods and outcomes are the same.
    int kind = kNoKind;
  };
  // The students of one school who share a pattern.
  struct Group {
    int pattern;
    int begin;
    int end;
  };

  const Cohort& cohort;
  Model model;
  Layout layout;
  double scoreCentre;
  ScorePatterns patterns;
  std::vector<Score> scores;
  std::vector<Period> periods;
  // Ends with a marker that closes the last student's scores and periods.
  std::vector<Student> students;
  std::vector<std::vector<Group>> schools;
  int kinds = 0;

  // `tests` must outlive this.
  PackedData(const Cohort& tests, const Model& chosen);

 private:
  void findKinds();
};

}  // namespace exitcast
