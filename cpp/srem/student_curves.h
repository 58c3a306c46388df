#pragma once

#include <vector>

#include "numerics/tabulated.h"
#include "srem/exit_records.h"
#include "srem/parameters.h"
#include "srem/posterior.h"
#include "srem/score_patterns.h"

namespace exitcast {

// The curves that one student may be on, under one draw of the parameters. The school's effects are included.
struct Curves {
  Eigen::ArrayXd intercept;
  Eigen::ArrayXd slope;
  // What the student and the school add to the hazard's linear predictor.
  Eigen::ArrayXd latent;
  // Adds up to one.
  Eigen::ArrayXd weight;
};

struct History {
  Index student = 0;
  Rows rows;
  // Of the last row. A student with a later row did not exit in an earlier one.
  int lastOutcome = 0;
};

// The posterior of a student's effects given a history, on a grid, for each draw of the parameters.
class StudentCurves {
 public:
  // Both must outlive this.
  StudentCurves(const Cohort& cohort, const Posterior& posterior);

  // An order in which `select` is quick, because it rarely meets a new pattern of scores.
  std::vector<Index> quickOrder(const std::vector<History>& histories);
  void select(const History& history);
  // Valid until the next call.
  const Curves& under(Index draw);

  [[nodiscard]] const Parameters<double>& parameters(Index draw) const { return parameters_[draw]; }
  // Missing for a row that the hazard says nothing about.
  [[nodiscard]] double scoreTerm(int row) const { return scoreTerms_[row]; }
  [[nodiscard]] double firstScoreTerm(Rows rows) const {
    return centredFirstScore(cohort_, rows, posterior_.scoreCentre);
  }
  // The fixed part of the hazard's linear predictor in one of the cohort's rows.
  [[nodiscard]] double offset(int row, Index draw) const {
    return offsets_(cohort_.occasions.hazard.row[row], draw) + parameters_[draw].scoreTerm * scoreTerms_[row];
  }

 private:
  // What students with one pattern share under one draw.
  struct Shape {
    MatrixXd regression;
    Curves deviations;
  };

  [[nodiscard]] Shape shapeOf(const ScorePattern& pattern, const Parameters<double>& parameters) const;
  void weighByOutcomes(Index draw);

  const Cohort& cohort_;
  const Posterior& posterior_;
  std::vector<Parameters<double>> parameters_;
  // By distinct design row and draw.
  MatrixXd expectedScores_;
  MatrixXd offsets_;
  VectorXd scoreTerms_;
  Tabulated exitChance_;
  Tabulated stayChance_;

  ScorePatterns patterns_;
  History history_;
  int pattern_ = -1;
  std::vector<Shape> shapes_;
  Curves curves_;
};

// Beyond this the hazard is 0 or 1 for every purpose.
inline constexpr int kPredictorLimit = 24;

// `design` times each draw's coefficients: a row per distinct design row, a column per draw.
MatrixXd fixedParts(const Design& design, const Posterior& posterior, const Segment& coefficients);

}  // namespace exitcast
