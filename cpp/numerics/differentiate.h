#pragma once

#include "numerics/dual.h"
#include "numerics/matrix.h"

namespace exitcast {

// `point`, set up to be differentiated along one coordinate.
inline Vector<Dual> varying(const VectorXd& point, Index coordinate) {
  Vector<Dual> result = point.cast<Dual>();
  result[coordinate].tangent = 1;
  return result;
}

inline VectorXd tangents(const Vector<Dual>& values) {
  return values.unaryExpr([](Dual number) { return number.tangent; });
}

// The exact Jacobian of a function from duals to duals.
template <class Function>
MatrixXd jacobian(const VectorXd& point, const Function& function) {
  MatrixXd result;
  for (Index coordinate = 0; coordinate < point.size(); ++coordinate) {
    const VectorXd column = tangents(function(varying(point, coordinate)));
    if (coordinate == 0) result.resize(column.size(), point.size());
    result.col(coordinate) = column;
  }
  return result;
}

}  // namespace exitcast
