#include "srem/model/design.h"

namespace exitcast {

VectorXi independentColumns(const RowMatrix& rows) {
  std::vector<int> kept;
  std::vector<VectorXd> basis;
  for (int column = 0; column < rows.cols(); ++column) {
    VectorXd rest = rows.col(column);
    const double length = rest.norm();
    for (const VectorXd& axis : basis) rest -= axis.dot(rest) * axis;
    if (rest.norm() <= 1e-7 * length) continue;
    basis.emplace_back(rest.normalized());
    kept.push_back(column);
  }
  return toVector(kept);
}

}  // namespace exitcast
