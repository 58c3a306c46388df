#pragma once

#include <vector>

#include "numerics/progress.h"
#include "numerics/summaries.h"
#include "srem/fit/posterior.h"

namespace exitcast {

// The mean of the fitted hazards (see fitted_hazards.h) in each group of rows. It is missing for a group without any.
//
// Students take every draw while `mostScores` allows, counting each score once for each draw. Beyond that, a sample
// takes every draw and sets the width of the ranges, and the rest take one draw each, in turn.
std::vector<Range> hazardByGroup(const Cohort& cohort, const Posterior& posterior, const VectorXi& group, Index groups,
                                 const Progress& progress = ignoreProgress, double mostScores = 2e6);

}  // namespace exitcast
