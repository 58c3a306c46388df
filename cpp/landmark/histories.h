#pragma once

#include "srem/model/cohort.h"

namespace exitcast {

// A cohort, with what the regressions need to know of it beyond what the joint model does.
struct Histories {
  Cohort cohort;
  // Per row: the calendar year and the school of that test, both counting from 0, and the grade.
  VectorXi year;
  VectorXi school;
  VectorXi grade;
  // Per student: the chance that there were springs as an English learner before the first row.
  VectorXd partway;
  // Per student: what is added to each coming test, in `GrowthCurves::units`.
  VectorXd lead;

  [[nodiscard]] Index years() const { return year.size() == 0 ? 1 : year.maxCoeff() + 1; }

  void check() const {
    constexpr int kMostYears = 400;
    cohort.check();
    const Index rows = cohort.occasions.size();
    require(year.size() == rows && school.size() == rows && grade.size() == rows && partway.size() == cohort.students(),
            "each row needs its year, school and grade");
    require(allWithin(year, 0, kMostYears) && allWithin(school, 0, cohort.schools) && allWithin(grade, 0, kMostYears),
            "a year, school or grade is out of range");
    require((partway.array() >= 0 && partway.array() <= 1).all(), "being part-way is a chance");
    require(lead.size() == cohort.students() && (lead.array().abs() <= 1).all(),
            "each student needs a lead of under an SD");
  }
};

}  // namespace exitcast
