#pragma once

#include "numerics/matrix.h"
#include "srem/design.h"

namespace exitcast {

inline constexpr int kUnknownOutcome = -1;

// What is known about a spring before its test is taken.
struct Occasions {
  VectorXd time;
  Design growth;
  Design hazard;
  // The lowest score that meets the exit rule; missing where that is unknown.
  VectorXd cut;

  [[nodiscard]] Index size() const { return time.size(); }
  void check() const;
};

// A run of rows: one student's tests, or the first few of them.
struct Rows {
  int begin = 0;
  int end = 0;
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

  [[nodiscard]] Index students() const { return school.size(); }
  [[nodiscard]] Rows rowsOf(Index student) const { return {.begin = firstRow[student], .end = firstRow[student + 1]}; }
  void check() const;
};

// Springs to look at, each run of them from the standpoint of one student's first few tests.
struct Outlooks {
  VectorXi student;
  // The row after the last one that may be used.
  VectorXi historyEnd;
  // Outlook i has springs firstSpring[i] up to firstSpring[i + 1].
  VectorXi firstSpring;
  Occasions springs;

  [[nodiscard]] Index size() const { return student.size(); }
  [[nodiscard]] Rows springsOf(Index outlook) const {
    return {.begin = firstSpring[outlook], .end = firstSpring[outlook + 1]};
  }
  [[nodiscard]] Rows historyOf(Index outlook, const Cohort& cohort) const {
    return {.begin = cohort.firstRow[student[outlook]], .end = historyEnd[outlook]};
  }
  void check(const Cohort& cohort) const;
};

}  // namespace exitcast
