#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "numerics/polynomial.h"
#include "srem/likelihood/linearised_integrator.h"

namespace exitcast {

// Students of one kind differ only in their latent mean, and the integral is smooth in it. So it is taken at
// even steps of the mean, as they are needed, and a student costs only a polynomial between two of them.
template <class Scalar>
class SharedIntegrals {
 public:
  // Duals need the number of students.
  SharedIntegrals(Link link, Precision precision, int kinds, size_t students = 0);

  // Call this whenever the parameters change.
  void clearCache();

  // Fills in the derivatives in the mean, and perhaps no more. A negative kind is for a student who has none.
  [[gnu::always_inline]] void integrate(int student, int kind, const ExitHistory<Scalar>& history, Scalar* integral) {
    Scalar place;
    if (const Scalar* piece = pieceFor(kind, history, place)) {
      polynomialAt<kMeanTerms, kMeanDerivatives>(piece, place, integral);
    } else {
      integrateAlone(student, history, integral);
    }
  }

  // Fills in the rest.
  [[gnu::always_inline]] void complete(int kind, const ExitHistory<Scalar>& history, Scalar* integral) {
    Scalar place;
    const Scalar* piece = pieceFor(kind, history, place);
    for (int period = 0; piece != nullptr && period < std::ssize(history.offsets); ++period) {
      polynomialAt<kOffsetTerms, kOffsetDerivatives>(piece + 2 * integralSize(period), place,
                                                     integral + integralSize(period));
    }
  }

  // Whether an integral's own derivatives can stand in for it after this change in the mean.
  [[nodiscard]] bool isSmall(double change, double variance) const {
    return precision_ == Precision::kForDraws && std::abs(change) < 0.15 * smoothScale(link_, variance);
  }

 private:
  static constexpr bool kOfDuals = std::is_same_v<Scalar, Dual>;
  static constexpr int kMeanTerms = 2 * kMeanDerivatives;
  static constexpr int kOffsetTerms = 2 * kOffsetDerivatives;
  // Knot kKnots / 2 is at zero.
  static constexpr int kKnots = 128;
  static constexpr int kNotYet = 0;
  static constexpr int kUnusable = -1;

  // Where each knot's integral, and the polynomials from it to the next, start in `numbers_`.
  struct Table {
    double width = 0;
    double perWidth = 0;
    std::array<int, kKnots> knots;
    std::array<int, kKnots> pieces;
  };

  // Null where there is none. `place` becomes the mean's distance from the piece's first knot.
  [[gnu::always_inline]] const Scalar* pieceFor(int kind, const ExitHistory<Scalar>& history, Scalar& place) {
    if (kind < 0) return nullptr;
    Table& table = tables_[kind];
    if (table.width == 0) prepare(table, valueOf(history.variance));
    const double position = valueOf(history.mean) * table.perWidth + 0.5 * kKnots;
    const bool isInside = position >= 0 && position < kKnots - 1;
    if (!isInside) return nullptr;
    const int knot = static_cast<int>(position);
    if (table.pieces[knot] == kNotYet) addPiece(kind, knot, history);
    place = history.mean - meanAt(table, knot);
    return table.pieces[knot] == kUnusable ? nullptr : &numbers_[table.pieces[knot]];
  }

  static double meanAt(const Table& table, int knot) { return (knot - 0.5 * kKnots) * table.width; }
  void prepare(Table& table, double variance) const;
  void addPiece(int kind, int knot, ExitHistory<Scalar> history);
  int allocate(int count);
  void integrateAlone(size_t place, const ExitHistory<Scalar>& history, Scalar* integral);

  Link link_;
  Precision precision_;
  size_t students_;
  std::conditional_t<kOfDuals, LinearisedIntegrator, ExitIntegrator<double>> alone_;
  std::vector<Table> tables_;
  std::vector<Scalar> numbers_;
  int used_ = 0;
};

}  // namespace exitcast
