#pragma once

#include "numerics/progress.h"
#include "srem/fit/posterior.h"

namespace exitcast {

// Each student's scores and outcomes, with the student's own effects integrated out and the school's as drawn.
// A row per draw, and a column per student.
Eigen::MatrixXf studentLogLikelihoods(const Cohort& cohort, const Posterior& posterior,
                                      const Progress& progress = ignoreProgress);

// The posterior mean of each score's noise, in its SDs, shaped like the cohort's scores. Unlike the distance from
// the average curve, it is centred on zero in every grade although those who score well leave.
RowMatrix scoreResiduals(const Cohort& cohort, const Posterior& posterior);

}  // namespace exitcast
