#pragma once

#include "numerics/matrix.h"
#include "srem/model/design.h"

namespace exitcast {

inline constexpr int kUnknownOutcome = -1;

// What is known about a spring before its test is taken.
struct Occasions {
  // What students' and schools' slopes multiply: time, or a function of it that flattens.
  VectorXd time;
  Design growth;
  Design hazard;
  // A column per condition of the exit rule: see exit_rule.h.
  RowMatrix cut;

  [[nodiscard]] Index size() const { return time.size(); }
  void check() const;
};

// A run of rows: one student's tests, or the first few of them.
struct Rows {
  int begin = 0;
  int end = 0;
};

// How a test's scores are read. It is the same for every cohort that one fit is used on.
struct Scoring {
  // The exit rule's weights: a row per condition, a column per score.
  RowMatrix rule = RowMatrix::Ones(1, 1);
  // The weights of the one score that stands for a test in the hazard.
  VectorXd summary = VectorXd::Ones(1);
  // The standard errors of a test that reports none, or is still to come.
  VectorXd typicalErrors = VectorXd::Zero(1);
};

// Tests in order of student and time.
struct Cohort {
  // Student j has rows firstRow[j] up to firstRow[j + 1].
  VectorXi firstRow;
  // Per student, counting from 0.
  VectorXi school;
  Index schools = 1;
  Occasions occasions;
  // A column per score; any entry may be missing.
  RowMatrix scores;
  // 1, 0 or kUnknownOutcome. Only a student's last row may be 1.
  VectorXi exited;
  // The scores' standard errors, where the file gives them. Empty if it gives none.
  RowMatrix errors = RowMatrix::Zero(0, 0);
  Scoring scoring = Scoring();

  [[nodiscard]] Index students() const { return school.size(); }
  [[nodiscard]] Rows rowsOf(Index student) const { return {.begin = firstRow[student], .end = firstRow[student + 1]}; }
  [[nodiscard]] double errorOf(int row, int score) const {
    return errors.size() == 0 || isMissing(errors(row, score)) ? scoring.typicalErrors[score] : errors(row, score);
  }
  void check() const;
};

// Springs to look at, each run of them from the standpoint of one student's first few tests.
struct PredictionRequests {
  VectorXi student;
  // The row after the last one that may be used.
  VectorXi historyEnd;
  // Request i has springs firstSpring[i] up to firstSpring[i + 1].
  VectorXi firstSpring;
  Occasions springs;

  [[nodiscard]] Index size() const { return student.size(); }
  [[nodiscard]] Rows springsOf(Index request) const {
    return {.begin = firstSpring[request], .end = firstSpring[request + 1]};
  }
  [[nodiscard]] Rows historyOf(Index request, const Cohort& cohort) const {
    return {.begin = cohort.firstRow[student[request]], .end = historyEnd[request]};
  }
  void check(const Cohort& cohort) const;
};

}  // namespace exitcast
