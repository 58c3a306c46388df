#pragma once

#include <vector>

#include "numerics/summaries.h"
#include "srem/fit/posterior.h"

namespace exitcast {

// Each occasion has an entry per score in turn; missing where the growth design says nothing.
struct Trajectory {
  // The student's own curve.
  std::vector<Range> curve;
  // A test score, which adds noise to the curve.
  std::vector<Range> score;
  // The curve of a student, in a school, with no effects of their own.
  std::vector<Range> average;
};

// Given all of one student's rows. An unknown last outcome is taken as no exit, as in a forecast.
Trajectory trajectory(const Cohort& cohort, const Posterior& posterior, Index student, const Occasions& occasions);

}  // namespace exitcast
