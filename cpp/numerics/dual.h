#pragma once

#include <Eigen/Core>
#include <cmath>

namespace exitcast {

// A number with its derivative in one direction. Running an analytic gradient on these gives an exact
// column of the Hessian.
struct Dual {
  double value = 0;
  double tangent = 0;

  Dual() = default;
  Dual(double constant) : value(constant) {}
  Dual(double at, double slope) : value(at), tangent(slope) {}

  friend Dual operator-(Dual a) { return {-a.value, -a.tangent}; }
  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.tangent + b.tangent}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.tangent - b.tangent}; }
  friend Dual operator*(Dual a, Dual b) { return {a.value * b.value, a.tangent * b.value + a.value * b.tangent}; }
  friend Dual operator*(double a, Dual b) { return {a * b.value, a * b.tangent}; }
  friend Dual operator*(Dual a, double b) { return b * a; }
  friend Dual operator/(Dual a, Dual b) {
    const double inverse = 1 / b.value;
    const double ratio = a.value * inverse;
    return {ratio, (a.tangent - ratio * b.tangent) * inverse};
  }
  Dual& operator+=(Dual other) { return *this = *this + other; }
  Dual& operator-=(Dual other) { return *this = *this - other; }
  Dual& operator*=(Dual other) { return *this = *this * other; }
  Dual& operator/=(Dual other) { return *this = *this / other; }

  // Equality looks at the tangent too, because Eigen skips work on what equals zero.
  friend bool operator==(Dual a, Dual b) { return a.value == b.value && a.tangent == b.tangent; }
  friend auto operator<=>(Dual a, Dual b) { return a.value <=> b.value; }

  friend Dual abs(Dual a) { return a.value < 0 ? -a : a; }
  friend Dual exp(Dual a) {
    const double result = std::exp(a.value);
    return {result, result * a.tangent};
  }
  friend Dual expm1(Dual a) { return {std::expm1(a.value), std::exp(a.value) * a.tangent}; }
  friend Dual log(Dual a) { return {std::log(a.value), a.tangent / a.value}; }
  friend Dual sqrt(Dual a) {
    const double result = std::sqrt(a.value);
    return {result, a.tangent / (2 * result)};
  }
  friend Dual cosh(Dual a) { return {std::cosh(a.value), std::sinh(a.value) * a.tangent}; }
  friend Dual tanh(Dual a) {
    const double result = std::tanh(a.value);
    return {result, (1 - result * result) * a.tangent};
  }
};

inline double valueOf(double number) { return number; }
inline double valueOf(Dual number) { return number.value; }

// Templates call these unqualified, so that they serve doubles and duals alike.
using std::cosh;
using std::exp;
using std::expm1;
using std::log;
using std::sqrt;
using std::tanh;

}  // namespace exitcast

template <>
struct Eigen::NumTraits<exitcast::Dual> : Eigen::NumTraits<double> {
  using Real = exitcast::Dual;
  using NonInteger = exitcast::Dual;
  using Nested = exitcast::Dual;
  using Literal = exitcast::Dual;
  static constexpr int RequireInitialization = 1;  // NOLINT(readability-identifier-naming): Eigen's name
};
