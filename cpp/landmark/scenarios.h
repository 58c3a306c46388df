#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// A hazard's covariance with a standard normal for each thing that a student shares with others: the year, the
// school in that year, what is unsure about the school, and what is unsure about the grade.
using Loadings = Eigen::Array4d;

// Ways in which the coming years, and what is unsure in the model, could turn out.
class Scenarios {
 public:
  static constexpr int kCount = 101;

  Scenarios();

  // To one student's spring. Its hazard is a probit in the shared normals, so its mean over them is the estimate.
  void turnTo(double hazard, const Loadings& loadings);
  // Fills the column `ahead` of `exitBy`. Every student meets the same years. Each school, and each grade, takes
  // its own normals in an order of its own, so that in a total they partly cancel.
  void accumulate(int ahead, int school, int grade, MatrixXd& exitBy);

 private:
  MatrixXd normals_;
  double probit_ = 0;
  Loadings loadings_;
  Eigen::ArrayXd hazards_ = Eigen::ArrayXd(kCount);
};

}  // namespace exitcast
