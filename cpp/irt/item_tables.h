#pragma once

#include <cstdint>

#include "irt/items.h"

namespace exitcast::irt {

// Items that see the abilities only through one standard normal z = direction'ability, with an even grid for z.
// A dimension's own items share an axis; an item on several dimensions has one to itself.
struct Axis {
  VectorXd direction;
  std::vector<int> items;
  double step = 0;
  // Nodes on each side of zero.
  Index reach = 0;
  // No set of answers is less likely than this, anywhere on the grid.
  double lowestLogChance = 0;

  [[nodiscard]] Index nodes() const { return 2 * reach + 1; }
  [[nodiscard]] double at(Index node) const { return step * static_cast<double>(node - reach); }
};

// An item on its axis's grid. The columns of `derivatives` run through the nodes of each category in turn.
struct ItemTable {
  enum Derivative : std::uint8_t { kByEntry, kByExit, kByLogitGuessing, kByPredictorTimesZ };
  static double byPredictor(const Eigen::Vector4d& derivatives) { return derivatives[kByEntry] + derivatives[kByExit]; }

  // A row per node, a column per category.
  MatrixXd logChances;
  MatrixXd chances;
  Eigen::Matrix4Xd derivatives;
};

// Everything about the items that all students share, so that no student costs a logistic function.
struct ItemTables {
  explicit ItemTables(const ItemBank& bank);

  MatrixXd correlation;
  // The dimensions' own come first, in order.
  std::vector<Axis> axes;
  std::vector<ItemTable> items;
};

}  // namespace exitcast::irt
