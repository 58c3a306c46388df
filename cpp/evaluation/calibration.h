#pragma once

#include <vector>

#include "numerics/summaries.h"

namespace exitcast {

// Each group's mean chance, with its range over the columns of `chances`.
std::vector<Range> meanChanceByGroup(const Eigen::MatrixXf& chances, const VectorXi& group, Index groups);

}  // namespace exitcast
