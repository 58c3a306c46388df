#include "irt/curves.h"

namespace exitcast::irt {

RowMatrix categoryCurves(const Item& item, const VectorXd& abilities) {
  RowMatrix chances(item.categories(), abilities.size());
  for (Index category = 0; category < chances.rows(); ++category) {
    for (Index at = 0; at < abilities.size(); ++at) {
      chances(category, at) = std::exp(categoryTerms(item, category, item.slopes.sum() * abilities[at]).logChance);
    }
  }
  return chances;
}

RowMatrix informationCurves(const ItemBank& bank, const VectorXd& abilities) {
  RowMatrix total = RowMatrix::Zero(bank.dimensions(), abilities.size());
  for (Index d = 0; d < bank.dimensions(); ++d) {
    for (Index at = 0; at < abilities.size(); ++at) {
      const double standard = (abilities[at] - bank.means[d]) / bank.sds[d];
      const VectorXd point = bank.means + standard * bank.sds.cwiseProduct(bank.correlation.col(d));
      for (const Item& item : bank.items) {
        if (item.slopes[d] == 0) continue;
        total(d, at) += item.slopes[d] * item.slopes[d] * information(item, item.slopes.dot(point));
      }
    }
  }
  return total;
}

}  // namespace exitcast::irt
