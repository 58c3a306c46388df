#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// A design matrix. Most of its rows repeat, so each is stored, and multiplied out, once.
struct Design {
  // Marks an occasion that the design says nothing about.
  static constexpr int kNoRow = -1;

  RowMatrix distinct;
  // Per occasion: a row of `distinct`, or kNoRow.
  VectorXi row;
  // How many leading columns are intercepts: every row has a 1 in exactly one of them.
  Index intercepts = 1;

  [[nodiscard]] Index columns() const { return distinct.cols(); }
};

// The columns that the ones before them do not already span.
VectorXi independentColumns(const RowMatrix& rows);

}  // namespace exitcast
