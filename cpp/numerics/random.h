#pragma once

#include <cstdint>
#include <random>
#include <utility>

#include "numerics/distributions.h"
#include "numerics/matrix.h"

namespace exitcast {

// The standard fixes mt19937_64's output but not its distributions', so those are written here.
class Random {
 public:
  explicit Random(std::uint64_t seed) : bits_(seed) {}

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits_() >> 12U) + 0.5) * 0x1p-52; }
  double normal() { return normalQuantile(uniform()); }
  bool chance(double probability) { return uniform() < probability; }
  int below(Index count) { return static_cast<int>(uniform() * static_cast<double>(count)); }

  VectorXd normals(Index count) {
    VectorXd result(count);
    for (double& value : result) value = normal();
    return result;
  }

  VectorXi permutation(Index count) {
    VectorXi order(count);
    for (int i = 0; i < count; ++i) {
      order[i] = i;
      std::swap(order[i], order[below(i + 1)]);
    }
    return order;
  }

  // One draw per column, in opposite pairs, with each row spread evenly over the normal's quantiles.
  // Means over these are far steadier than over as many independent draws.
  MatrixXd balancedNormals(Index dimension, Index draws) {
    require(draws > 0 && draws % 2 == 0, "the number of draws must be even");
    const Index pairs = draws / 2;
    VectorXd sizes(pairs);
    for (Index i = 0; i < pairs; ++i) {
      sizes[i] = normalQuantile((static_cast<double>(i) + 0.5) / static_cast<double>(draws));
    }
    sizes *= std::sqrt(static_cast<double>(pairs)) / sizes.norm();
    MatrixXd result(dimension, draws);
    for (Index row = 0; row < dimension; ++row) {
      const VectorXi order = permutation(pairs);
      for (Index i = 0; i < pairs; ++i) {
        result(row, 2 * i) = chance(0.5) ? sizes[order[i]] : -sizes[order[i]];
        result(row, 2 * i + 1) = -result(row, 2 * i);
      }
    }
    return result;
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace exitcast
