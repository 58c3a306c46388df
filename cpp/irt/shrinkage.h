#pragma once

#include "irt/true_scores.h"

namespace exitcast::irt {

// Posterior means are pulled toward the average and toward each other. This gives the scores, with independent
// normal errors, that would lead to the same posterior means and SDs. Here a column is a dimension of one test.
// The prior is not given, so it is taken to be the distribution of these students' true scores.
MeasuredScores undoShrinkage(const MeasuredScores& posteriors);

}  // namespace exitcast::irt
