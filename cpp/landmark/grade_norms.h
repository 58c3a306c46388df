#pragma once

#include <optional>
#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

// Where a grade's scores lie. The figures are coarse and rest on many scores each, so they say nothing about any one.
struct GradeNorm {
  double median = 0;
  // What the SD would be if the tails were normal.
  double spread = 1;
  // The lowest and the highest score that can be believed. Beyond them lie typos, and a heap at the scale's floor
  // far below the rest, as left by blank answer sheets.
  double low = 0;
  double high = 0;
};

// There is none for a grade with few scores.
std::vector<std::optional<GradeNorm>> findGradeNorms(const VectorXd& scores, const VectorXi& grade, Index grades);

}  // namespace exitcast
