#pragma once

#include "irt/items.h"
#include "numerics/progress.h"

namespace exitcast::irt {

// Normal posteriors, a row per student. Both rows are missing for a student who is not scored.
struct Abilities {
  RowMatrix means;
  // Each row is a whole covariance matrix.
  RowMatrix covariances;

  [[nodiscard]] MatrixXd covarianceOf(Index student) const {
    return Eigen::Map<const MatrixXd>(covariances.row(student).data(), means.cols(), means.cols());
  }
  // `mean` and `covariance` are in `sds` from the `centres`.
  void set(Index student, const VectorXd& centres, const VectorXd& sds, const VectorXd& mean,
           const MatrixXd& covariance);
  static Abilities unscored(Index students, Index dimensions) {
    return {RowMatrix::Constant(students, dimensions, kMissing),
            RowMatrix::Constant(students, dimensions * dimensions, kMissing)};
  }
};

struct Scores {
  // A student with no answers is not scored.
  Abilities joint;
  // Each dimension as a test of its own, from the items that measure nothing else.
  Abilities separate;
};

Scores score(const ItemBank& bank, const Responses& responses, const Progress& progress = ignoreProgress);

// Scores that are `offsets + weights * abilities`: scale scores, and composites of them.
struct LinearScores {
  // A row per student, a column per score.
  RowMatrix estimates;
  RowMatrix errors;
  // Per score: the share of the variance of true scores that the estimates capture, and their root mean square error.
  VectorXd reliability;
  VectorXd typicalError;
};

LinearScores linearScores(const Abilities& abilities, const MatrixXd& weights, const VectorXd& offsets);

}  // namespace exitcast::irt
