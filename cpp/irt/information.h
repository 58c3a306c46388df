#pragma once

#include "irt/parameter_map.h"

namespace exitcast::irt {

// The sum of the outer products of students' gradients, which estimates the Fisher information.
class Information {
 public:
  // With many parameters, or few students for them, only the blocks within items are kept.
  Information(const ParameterMap& map, Index students);

  void addStudent(const VectorXd& gradient);
  void addToDiagonal(const VectorXd& curvature);
  // The last parameters become functions of as many others.
  void reparameteriseTail(const MatrixXd& jacobian);

  [[nodiscard]] bool isFull() const { return starts_.size() == 2; }
  // Missing for a parameter that the data do not determine.
  [[nodiscard]] VectorXd standardErrors(const ParameterMap& map) const;
  // Replaces the blocks by their inverses, after damping them enough for that to be safe.
  void invertDamped();
  [[nodiscard]] VectorXd times(const VectorXd& vector) const;

 private:
  [[nodiscard]] VectorXd variances() const;
  [[nodiscard]] MatrixXd symmetricBlock(std::size_t index, double ridge) const;

  Index students_;
  // With the end of the last block.
  std::vector<Index> starts_;
  // Until they are inverted, only their lower triangles count.
  std::vector<MatrixXd> blocks_;
};

}  // namespace exitcast::irt
