#pragma once

#include <cstdint>

#include "numerics/matrix.h"

namespace exitcast {

// Past forecasts of one year ahead, what came of them, and in which year (counting from 0).
struct PastForecasts {
  VectorXd chances;
  VectorXi outcomes;
  VectorXi year;
};

// How far each year's exits strayed from its forecasts, in log odds, net of what chance alone would give.
// Years with few cases are left out. Empty with fewer than two years, which show no variation.
VectorXd pastYearShifts(const PastForecasts& past);

// A coming year is like one of the past ones, smoothed by a kernel because those are few. They are not taken to be
// normal: a year in which nobody exits says little about how good a good year can be.
// The result has a row per year ahead and a column per draw.
MatrixXd drawYearShifts(const VectorXd& pastShifts, Index yearsAhead, Index draws, std::uint64_t seed);

}  // namespace exitcast
