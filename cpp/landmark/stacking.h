#pragma once

#include <map>
#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

// A ridge regression for each of several responses, all given one weight: the one that would have served best in
// each past year, with that year left out (stacking; Breiman 1996). A term that only one year has cannot be
// tested so, and is left to its prior alone.
class StackedRegression {
 public:
  // The first term must be the intercept.
  StackedRegression(VectorXd priorPrecisions, Index responses);

  // `precision` is that of `value`.
  void add(Index response, int year, const VectorXd& terms, double value, double precision);

  struct Fit {
    // A column per response, with the weight in it.
    MatrixXd coefficients;
    double weight = 0;
  };
  // With `yearsHaveLuck`, a held-out year's mean counts neither for the regression nor against it.
  [[nodiscard]] Fit fit(bool yearsHaveLuck) const;

 private:
  // X'WX and X'Wy.
  struct NormalEquations {
    MatrixXd products;
    VectorXd moments;
  };
  [[nodiscard]] NormalEquations none() const;
  [[nodiscard]] NormalEquations totalOf(Index response) const;
  [[nodiscard]] VectorXd solve(MatrixXd products, const VectorXd& moments) const;
  [[nodiscard]] double bestWeight(bool yearsHaveLuck) const;

  VectorXd priorPrecisions_;
  std::vector<std::map<int, NormalEquations>> byYear_;
};

}  // namespace exitcast
