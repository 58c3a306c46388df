#pragma once

#include <vector>

#include "numerics/summaries.h"

namespace exitcast {

// Missing for a group without cases.
struct GroupCalibration {
  VectorXd cases;
  VectorXd meanChance;
  VectorXd eventShare;
};

GroupCalibration calibrateByGroup(const VectorXd& chances, const VectorXi& outcomes, const VectorXi& group,
                                  Index groups);

// Each group's mean chance, with its range over the columns of `chances`.
std::vector<Range> meanChanceByGroup(const Eigen::MatrixXf& chances, const VectorXi& group, Index groups);

}  // namespace exitcast
