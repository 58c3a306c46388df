#include "irt/information.h"

#include "numerics/positive_definite.h"

namespace exitcast::irt {

Information::Information(const ParameterMap& map, Index students) : students_(students), starts_{0} {
  constexpr Index kLargestFull = 700;
  if (map.size() > kLargestFull || students < 2 * map.size()) starts_ = map.blockStarts();
  if (starts_.back() < map.size()) starts_.push_back(map.size());
  for (std::size_t i = 1; i < starts_.size(); ++i) {
    const Index size = starts_[i] - starts_[i - 1];
    blocks_.emplace_back(MatrixXd::Zero(size, size));
  }
}

void Information::addStudent(const VectorXd& gradient) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    for (Index at = starts_[i]; at < starts_[i + 1]; ++at) {
      if (gradient[at] == 0) continue;
      const Index rest = starts_[i + 1] - at;
      blocks_[i].col(at - starts_[i]).tail(rest) += gradient[at] * gradient.segment(at, rest);
    }
  }
}

void Information::addToDiagonal(const VectorXd& curvature) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    blocks_[i].diagonal() += curvature.segment(starts_[i], blocks_[i].rows());
  }
}

void Information::reparameteriseTail(const MatrixXd& jacobian) {
  MatrixXd block = symmetricBlock(blocks_.size() - 1, 0);
  for (int side = 0; side < 2; ++side) {
    const MatrixXd changed = block.rightCols(jacobian.rows()).lazyProduct(jacobian);
    block.rightCols(jacobian.rows()) = changed;
    block.transposeInPlace();
  }
  blocks_.back() = block;
}

MatrixXd Information::symmetricBlock(std::size_t index, double ridge) const {
  MatrixXd block = blocks_[index];
  for (Index j = 0; j < block.cols(); ++j) {
    block(j, j) += ridge * (block(j, j) + 1);
    for (Index i = 0; i < j; ++i) block(i, j) = block(j, i);
  }
  return block;
}

VectorXd Information::variances() const {
  VectorXd result(starts_.back());
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    result.segment(starts_[i], blocks_[i].rows()) = invertPositiveDefinite(symmetricBlock(i, 1e-10)).matrix.diagonal();
  }
  return result;
}

VectorXd Information::standardErrors(const ParameterMap& map) const {
  // Beyond this, other items' parameters can mimic all but a hundredth of a parameter's effect.
  constexpr double kMostInflation = 1e4;
  constexpr double kNoInformation = 1e9;
  Information withinItems(map, 0);
  for (std::size_t i = 0; i < withinItems.blocks_.size(); ++i) {
    MatrixXd& own = withinItems.blocks_[i];
    const Index start = withinItems.starts_[i];
    own = isFull() ? MatrixXd(blocks_[0].block(start, start, own.rows(), own.cols())) : blocks_[i];
  }
  const VectorXd alone = withinItems.variances();
  // The inverse of a sum of n outer products of size p is too large by n / (n - p), like an inverse Wishart.
  const double unbiasing = isFull() ? 1 - static_cast<double>(map.size()) / static_cast<double>(students_) : 1;
  VectorXd errors = variances();
  for (Index j = 0; j < errors.size(); ++j) {
    const bool determined = errors[j] < kMostInflation * alone[j] && alone[j] < kNoInformation;
    errors[j] = determined ? std::sqrt(unbiasing * errors[j]) : kMissing;
  }
  return errors;
}

void Information::invertDamped() {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    MatrixXd block = symmetricBlock(i, 1e-3);
    block.diagonal().array() += 0.1;
    blocks_[i] = invertPositiveDefinite(block).matrix;
  }
}

VectorXd Information::times(const VectorXd& vector) const {
  VectorXd result = VectorXd::Zero(vector.size());
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const Index size = blocks_[i].rows();
    for (Index j = 0; j < size; ++j) result.segment(starts_[i], size) += vector[starts_[i] + j] * blocks_[i].col(j);
  }
  return result;
}

}  // namespace exitcast::irt
