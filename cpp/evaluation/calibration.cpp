#include "evaluation/calibration.h"

namespace exitcast {
namespace {

VectorXd sumsByGroup(const VectorXd& values, const VectorXi& group, Index groups) {
  require(group.size() == values.size() && allWithin(group, 0, groups), "each case needs a group");
  VectorXd sums = VectorXd::Zero(groups);
  for (Index i = 0; i < values.size(); ++i) sums[group[i]] += values[i];
  return sums;
}

}  // namespace

std::vector<Range> meanChanceByGroup(const Eigen::MatrixXf& chances, const VectorXi& group, Index groups) {
  const VectorXd cases = sumsByGroup(VectorXd::Ones(group.size()), group, groups);
  MatrixXd means(chances.cols(), groups);
  for (Index column = 0; column < chances.cols(); ++column) {
    means.row(column) = sumsByGroup(chances.col(column).cast<double>(), group, groups).cwiseQuotient(cases);
  }
  std::vector<Range> result(groups);
  for (Index g = 0; g < groups; ++g) {
    if (cases[g] > 0) result[g] = rangeAround(means.col(g).mean(), means.col(g));
  }
  return result;
}

}  // namespace exitcast
