#pragma once

#include "numerics/positive_definite.h"

namespace exitcast {

// A linear regression whose coefficients have normal priors about zero. It keeps only X'WX and X'Wy.
class Ridge {
 public:
  explicit Ridge(const VectorXd& priorSds)
      : products_(priorSds.cwiseAbs2().cwiseInverse().asDiagonal()), moments_(VectorXd::Zero(priorSds.size())) {}

  // `precision` is that of `value`.
  void add(const VectorXd& terms, double value, double precision) {
    for (Index column = 0; column < terms.size(); ++column) {
      if (terms[column] != 0) products_.col(column) += (precision * terms[column]) * terms;
    }
    moments_ += (precision * value) * terms;
  }

  [[nodiscard]] VectorXd coefficients() const { return invertPositiveDefinite(products_).matrix.lazyProduct(moments_); }

 private:
  MatrixXd products_;
  VectorXd moments_;
};

}  // namespace exitcast
