#include "srem/likelihood/shared_integrals.h"

namespace exitcast {
namespace {

template <class Scalar>
auto makeIntegrator(Link link, Precision precision, size_t places) {
  if constexpr (std::is_same_v<Scalar, Dual>) {
    return LinearisedIntegrator(link, places);
  } else {
    return ExitIntegrator<double>(link, precision);
  }
}

}  // namespace

template <class Scalar>
SharedIntegrals<Scalar>::SharedIntegrals(Link link, Precision precision, int kinds, size_t students)
    : link_(link),
      precision_(precision),
      students_(students),
      alone_(makeIntegrator<Scalar>(link, precision, students + static_cast<size_t>(kinds) * kKnots)),
      tables_(kinds) {}

template <class Scalar>
void SharedIntegrals<Scalar>::clearCache() {
  for (Table& table : tables_) table.width = 0;
  used_ = kNotYet + 1;
}

template <class Scalar>
void SharedIntegrals<Scalar>::prepare(Table& table, double variance) const {
  // At these widths the polynomials err by less than the quadrature does. Its errors in the higher derivatives
  // grow with a power of the width, which sets a limit however smooth the integral is.
  const double scale = std::fmin(smoothScale(link_, variance), 3 * smoothScale(link_, 0));
  table.width = (precision_ == Precision::kFull ? 0.5 : 1.5) * scale;
  table.perWidth = 1 / table.width;
  table.knots.fill(kNotYet);
  table.pieces.fill(kNotYet);
}

template <class Scalar>
int SharedIntegrals<Scalar>::allocate(int count) {
  used_ += count;
  if (std::ssize(numbers_) < used_) numbers_.resize(used_);
  return used_ - count;
}

template <class Scalar>
void SharedIntegrals<Scalar>::addPiece(int kind, int knot, ExitHistory<Scalar> history) {
  Table& table = tables_[kind];
  const int periods = static_cast<int>(history.offsets.size());
  for (const int end : {knot, knot + 1}) {
    if (table.knots[end] != kNotYet) continue;
    table.knots[end] = allocate(integralSize(periods));
    history.mean = meanAt(table, end);
    integrateAlone(students_ + static_cast<size_t>(kind) * kKnots + end, history, &numbers_[table.knots[end]]);
  }
  const int start = allocate(2 * integralSize(periods));
  const Scalar* left = &numbers_[table.knots[knot]];
  const Scalar* right = &numbers_[table.knots[knot + 1]];
  Scalar* piece = &numbers_[start];
  hermitePolynomial<kMeanDerivatives>(left, right, table.width, piece);
  for (int at = integralSize(0); at < integralSize(periods); at += kOffsetDerivatives) {
    hermitePolynomial<kOffsetDerivatives>(left + at, right + at, table.width, piece + 2 * at);
  }
  // Far out, a knot's probability can round to zero where a student's does not.
  table.pieces[knot] = std::isfinite(valueOf(piece[kMeanTerms - 1])) ? start : kUnusable;
}

template <class Scalar>
void SharedIntegrals<Scalar>::integrateAlone([[maybe_unused]] size_t place, const ExitHistory<Scalar>& history,
                                             Scalar* integral) {
  if constexpr (kOfDuals) {
    alone_.integrate(place, history, integral);
  } else {
    alone_.integrate(history, integral);
  }
}

template class SharedIntegrals<double>;
template class SharedIntegrals<Dual>;

}  // namespace exitcast
