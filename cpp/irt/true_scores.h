#pragma once

#include <optional>

#include "irt/growth.h"

namespace exitcast::irt {

// Scores with normal measurement error: a row per student, a column per occasion, missing where there is none.
struct MeasuredScores {
  RowMatrix scores;
  // Where only this is missing, the root mean square of the column's other errors stands in.
  RowMatrix errors;
};

// The squares of the errors, with stand-ins filled in. Missing where the score is.
RowMatrix errorVariances(const MeasuredScores& measured);

// The errors that a test of this reliability would have: the same for everyone in a column.
RowMatrix errorsAtReliability(const RowMatrix& scores, double reliability);

// The mean of several measures, whose errors are taken as independent. Missing where any is.
MeasuredScores meanOf(const std::vector<MeasuredScores>& measures);

// The normal distribution of true scores by maximum likelihood, and each student's posterior under it. Nothing if
// the search fails, or if on some occasion the errors alone would account for the spread of the scores.
std::optional<Achievement> estimateTrueScores(const MeasuredScores& measured);

// The same for a weighted sum of measures, from one model of them all, so that each borrows from the others.
std::optional<Achievement> estimateJointly(const std::vector<MeasuredScores>& measures, const VectorXd& weights);

}  // namespace exitcast::irt
