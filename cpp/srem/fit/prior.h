#pragma once

#include "srem/fit/scales.h"

namespace exitcast {

// The log prior density of the unconstrained parameters, Jacobian included, up to a constant.
class Prior {
 public:
  Prior(const PackedData& data, const Scales& scales);

  // Adds the density's gradient to `gradient`.
  template <class Scalar>
  Scalar add(const Vector<Scalar>& point, Vector<Scalar>& gradient) const;

  [[nodiscard]] MatrixXd hessian(const VectorXd& point) const;

 private:
  void setDefault(const PackedData& data, const Scales& scales);

  Layout layout_;
  bool flat_;
  // Coefficients are jointly normal.
  VectorXd mean_;
  MatrixXd precision_;
  // SDs are half normal. This holds one over the squared scale at each one's place: zero is a flat prior.
  VectorXd sdPrecision_;
};

}  // namespace exitcast
