#pragma once

#include "srem/model/cohort.h"
#include "srem/model/model.h"

namespace exitcast {

// What the model's score term is centred on: the mean first score, or the mean score.
double scoreTermCentre(const Cohort& cohort, ScoreTerm term);

// Zero when the rows have no score.
double centredFirstScore(const Cohort& cohort, Rows rows, double centre);

// Per row: the value of the model's score term. It is missing where the row can tell nothing about exit,
// because the hazard has no period for it or needs a score or cut that it lacks. No row uses a later one.
VectorXd scoreTermValues(const Cohort& cohort, const Model& model, double centre);

// The rows that inform the hazard, in the cohort's order.
struct ExitRecords {
  // Student j has records first[j] up to first[j + 1].
  std::vector<int> first;
  std::vector<int> row;
  std::vector<double> scoreTerm;

  ExitRecords(const Cohort& cohort, const Model& model, double centre);

  [[nodiscard]] int countOf(Index student) const { return first[student + 1] - first[student]; }
  [[nodiscard]] Index size() const { return static_cast<Index>(row.size()); }
};

}  // namespace exitcast
