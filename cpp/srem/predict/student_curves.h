#pragma once

#include <vector>

#include "numerics/normal_grid.h"
#include "numerics/summaries.h"
#include "numerics/tabulated.h"
#include "srem/fit/posterior.h"
#include "srem/model/exit_records.h"
#include "srem/model/score_gaussian.h"
#include "srem/predict/forecast_summary.h"

namespace exitcast {

// The curves that one student may be on, under one draw of the parameters: a row each, and a column per
// score. The school's effects are included.
struct Curves {
  Eigen::ArrayXXd intercept;
  Eigen::ArrayXXd slope;
  // Adds up to one.
  Eigen::ArrayXd weight;

  // Curves that share the latent part: what the student and the school add to the hazard's linear predictor.
  struct Run {
    double latent;
    int begin;
    int end;

    template <class Visit>
    void forEach(const Visit& visit) const {
#pragma clang loop vectorize(disable) unroll(disable)
      for (int curve = begin; curve < end; ++curve) visit(curve);
    }
  };
  std::vector<Run> runs;
};

struct History {
  Index student = 0;
  Rows rows;
  // Of the last row. A student with a later row did not exit in an earlier one.
  int lastOutcome = 0;
};

// How many curves stand for a student with several scores. With one score a grid is exact enough for all uses.
inline constexpr int kFewCurves = 31;
inline constexpr int kSomeCurves = 127;
inline constexpr int kManyCurves = 1021;

// The posterior of a student's effects given a history, as weighted curves, for each draw of the parameters.
class StudentCurves {
 public:
  // Both must outlive this.
  StudentCurves(const Cohort& cohort, const Posterior& posterior, int curves = kSomeCurves);

  // An order in which `select` is quick, because it rarely meets a new pattern of scores.
  std::vector<Index> orderByPattern(const std::vector<History>& histories);
  void select(const History& history);
  // Valid until the next call.
  const Curves& under(Index draw);
  // Over the curves that `under` last gave, which must be those of `draw`.
  Moments hazardIn(int row, Index draw);

  [[nodiscard]] const Parameters<double>& parameters(Index draw) const { return parameters_[draw]; }
  // The covariance of a coming test's noise.
  [[nodiscard]] MatrixXd noise(Index draw) const;
  // Each curve's uniforms for the noise of the test that is `ahead` springs on, from 0.
  [[nodiscard]] auto uniforms(Index ahead) const {
    return noiseUniforms_.middleCols(ahead * (cohort_.scores.cols() - 1), cohort_.scores.cols() - 1);
  }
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
    Eigen::ArrayXd runWeights;
  };

  [[nodiscard]] Shape shapeOf(const ScorePattern& pattern, Index draw) const;
  [[nodiscard]] Cubature gridOver(const MatrixXd& covariance, double lastTime, Index draw) const;
  [[nodiscard]] MatrixXd latticeDeviations(const MatrixXd& covariance, double lastTime) const;
  void findChances(const Tabulated& chance, int row, Index draw);
  void weighByOutcomes(const Shape& shape, Index draw);

  const Cohort& cohort_;
  const Posterior& posterior_;
  std::vector<Parameters<double>> parameters_;
  std::vector<StudentTerms<double>> terms_;
  MatrixXd expectedScores_;
  MatrixXd offsets_;
  VectorXd scoreTerms_;
  Tabulated exitChance_;
  Tabulated stayChance_;
  MatrixXd latticeNormals_;
  MatrixXd noiseUniforms_;

  ScorePatterns patterns_;
  History history_;
  int pattern_ = -1;
  // By draw. Empty until needed.
  std::vector<Shape> shapes_;
  VectorXd own_;
  Curves curves_;
  // For each run: of one outcome, and of them all.
  Eigen::ArrayXd chances_;
  Eigen::ArrayXd likelihoods_;
};

// Beyond this the hazard is 0 or 1 for every purpose.
inline constexpr int kPredictorLimit = 24;

// `design` times each draw's coefficients, with a column per draw. Design row r has its score s in row
// r * scores + s; the hazard has one row for each.
MatrixXd fixedParts(const Design& design, const Posterior& posterior, const Segment& coefficients);

}  // namespace exitcast
