#pragma once

#include "numerics/matrix.h"
#include "reference/grades.h"

namespace exitcast {

// The files' past tests beside what a reference expected of each, given the student's earlier ones.
struct PastGrowth {
  // In the reference's SDs from its mean: the score, and the score that would have met the exit rule.
  VectorXd surprise;
  VectorXd threshold;
  // How high the student was expected to score, for the grade: about -2 to 2.
  VectorXd level;
  // Of the test before, which is what a forecast knows.
  VectorXi grade;
  VectorXi school;
  VectorXi yearsAgo;
  // By school: how many students those tests are of.
  VectorXd schoolSizes;
  // From 0, for files that hold current students alone, to 1 for files that also hold those who exited or left.
  double wholeness = 1;
  // No effect is estimated for a grade or a school with fewer students.
  int smallestGroup = 1;

  [[nodiscard]] Index size() const { return surprise.size(); }
  [[nodiscard]] Index schools() const { return schoolSizes.size(); }
  void check() const;
};

// What students have in common in a coming spring, as shares of a score's variance about its forecast.
struct CommonVariances {
  // All of them, and those of one grade: how years differ, and what is unsure about the district.
  double year = 0;
  double grade = 0;
  double schoolYear = 0;
  // By school: what is unsure about it.
  VectorXd schools;
};

// How the files' students grow, in the reference's SDs from its mean.
struct Adjustment {
  // By the grade of the last test.
  VectorXd shifts;
  VectorXd slopes;
  VectorXd scatters;
  // What is added to the slope above a middling level, where exit is decided.
  double upperSlope = 0;
  VectorXd schools;
  CommonVariances common;

  [[nodiscard]] double shift(int grade, int school, double level) const {
    return shifts[grade] + slopes[grade] * level + upperSlope * std::fmax(0, level) + schools[school];
  }
  void check() const;
};

// A multilevel regression of the surprises, in which every effect is shrunk toward the reference. Without any test
// it leaves the reference as it is, and all that districts differ by is unsure.
Adjustment fitAdjustment(const PastGrowth& past);

// The weight, from 0 to 1, that the files' own forecaster earns beside the adjusted reference. `own` is its expected
// score for each past test, on the scale of the surprises, and is missing where it was not asked.
double weighOwnForecaster(const PastGrowth& past, const Adjustment& adjustment, const VectorXd& own);

}  // namespace exitcast
