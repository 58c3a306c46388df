#pragma once

#include <vector>

#include "numerics/summaries.h"

namespace exitcast {

// Coming scores, each normal, that go together through one common factor. A row per student, a column per score.
struct ComingNormals {
  RowMatrix means;
  RowMatrix sds;
};

// Per student: the chance that every score is at least `low` and under `high`. Limits may be infinite, and anything
// missing gives a missing chance.
VectorXd chancesWithin(const ComingNormals& scores, const RowMatrix& low, const RowMatrix& high,
                       const VectorXd& correlations);

// Shares of a coming score's variance that all students, and those of one school, have in common.
struct SharedVariance {
  double year = 0;
  double school = 0;
};

// How many of each school's students succeed, and last how many of all. Missing chances are skipped.
std::vector<Range> expectedSuccesses(const VectorXd& chances, const VectorXi& school, Index schools,
                                     SharedVariance shared);

}  // namespace exitcast
