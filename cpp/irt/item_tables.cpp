#include "irt/item_tables.h"

#include <algorithm>

#include "numerics/gaussian_belief.h"

namespace exitcast::irt {
namespace {

// Fills `scales`, so that an item's predictor is its scale times its axis's z.
std::vector<Axis> groupByAxis(const ItemBank& bank, VectorXd& scales) {
  std::vector<Axis> axes(bank.dimensions());
  for (Index d = 0; d < bank.dimensions(); ++d) axes[d].direction = VectorXd::Unit(bank.dimensions(), d);
  for (int index = 0; index < bank.size(); ++index) {
    const VectorXd& slopes = bank.items[index].slopes;
    if (const Index sole = soleDimension(bank.items[index]); sole >= 0) {
      scales[index] = slopes[sole];
      axes[sole].items.push_back(index);
    } else {
      scales[index] = std::sqrt(std::fmax(1e-12, slopes.dot(bank.correlation.lazyProduct(slopes))));
      axes.push_back({.direction = slopes / scales[index], .items = {index}});
    }
  }
  return axes;
}

// The posterior if every item were as informative as it can be.
GaussianBelief narrowestPosterior(const ItemBank& bank, const std::vector<Axis>& axes, const VectorXd& scales) {
  GaussianBelief belief;
  belief.reset(bank.correlation);
  for (const Axis& axis : axes) {
    GaussianFactor factor;
    for (const int item : axis.items) {
      factor.precision += scales[item] * scales[item] * (bank.items[item].categories() == 2 ? 0.25 : 0.5);
    }
    belief.project(axis.direction);
    belief.absorb(factor);
  }
  return belief;
}

// Well past the posterior mode of the most extreme answers, which moves out with the length of the test.
double gridRadius(const ItemBank& bank, const VectorXd& scales) {
  constexpr int kFurthestMode = 40;
  constexpr double kTailWidth = 6.5;
  int mode = 1;
  for (; mode < kFurthestMode; ++mode) {
    double upward = 0;
    double downward = 0;
    for (Index index = 0; index < bank.size(); ++index) {
      const Item& item = bank.items[index];
      const double scale = std::abs(scales[index]);
      upward += scale * categoryTerms(item, item.categories() - 1, scale * mode).byEntry;
      downward -= scale * categoryTerms(item, 0, -scale * mode).byExit;
    }
    if (mode > std::fmax(upward, downward)) break;
  }
  return std::hypot(mode, kTailWidth);
}

ItemTable tabulate(const Item& item, double scale, const Axis& axis) {
  ItemTable table;
  table.logChances.resize(axis.nodes(), item.categories());
  table.chances.resize(axis.nodes(), item.categories());
  table.derivatives.resize(4, axis.nodes() * item.categories());
  for (Index category = 0; category < item.categories(); ++category) {
    for (Index node = 0; node < axis.nodes(); ++node) {
      const CategoryTerms terms = categoryTerms(item, category, scale * axis.at(node));
      table.logChances(node, category) = terms.logChance;
      table.chances(node, category) = std::exp(terms.logChance);
      table.derivatives.col(category * axis.nodes() + node) = Eigen::Vector4d(
          terms.byEntry, terms.byExit, terms.byLogitGuessing, (terms.byEntry + terms.byExit) * axis.at(node));
    }
  }
  return table;
}

}  // namespace

ItemTables::ItemTables(const ItemBank& bank) : correlation(bank.correlation), items(bank.size()) {
  const ItemBank standard = standardised(bank);
  VectorXd scales(bank.size());
  axes = groupByAxis(standard, scales);
  GaussianBelief narrowest = narrowestPosterior(standard, axes, scales);
  const double radius = gridRadius(standard, scales);
  for (Axis& axis : axes) {
    // The trapezoid rule is good to 1e-7 at a step of 1.1 SDs of a normal, or 1.1 logits of an item.
    double width = std::fmin(0.5, std::sqrt(narrowest.project(axis.direction).variance));
    for (const int item : axis.items) width = std::fmin(width, 1 / std::abs(scales[item]));
    axis.step = std::fmax(0.005, 1.1 * width);
    axis.reach = static_cast<Index>(std::ceil(radius / axis.step));
    for (const int item : axis.items) {
      items[item] = tabulate(standard.items[item], scales[item], axis);
      axis.lowestLogChance += items[item].logChances.minCoeff();
    }
  }
}

}  // namespace exitcast::irt
