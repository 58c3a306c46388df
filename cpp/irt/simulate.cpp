#include "irt/simulate.h"

#include "numerics/positive_definite.h"

namespace exitcast::irt {

ItemBank simulateItems(const TestDesign& design, Random& random) {
  const Index dimensions = design.loadings.cols();
  ItemBank bank{{}, VectorXd::Zero(dimensions), VectorXd::Ones(dimensions), MatrixXd::Identity(dimensions, dimensions)};
  for (Index index = 0; index < design.loadings.rows(); ++index) {
    require(design.sameAs[index] >= 0 && design.sameAs[index] <= index && design.categories[index] > 1,
            "an item needs two categories, and can share only an earlier item's parameters");
    Item item{.slopes = design.loadings.row(index), .intercepts = VectorXd(design.categories[index] - 1)};
    const double share = 1 / item.slopes.sum();
    for (double& slope : item.slopes) slope *= share * (1 + random.uniform());
    double intercept = 0.8 * random.normal() + 0.7 * static_cast<double>(item.intercepts.size() - 1);
    for (double& own : item.intercepts) own = std::exchange(intercept, intercept - 1 - 0.8 * random.uniform());
    if (design.guessing[index] == 1) item.guessing = 0.1 + 0.2 * random.uniform();
    if (design.sameAs[index] != index) {
      const Item& original = bank.items[design.sameAs[index]];
      item = {design.loadings.row(index) * (share * original.slopes.sum()), original.intercepts, original.guessing};
    }
    bank.items.push_back(item);
  }
  return bank;
}

SimulatedAnswers simulateAnswers(const ItemBank& bank, Index students, double missingShare, Random& random) {
  requireValid(bank);
  const MatrixXd factor = principalAxes(bank.correlation);
  SimulatedAnswers result{RowMatrix(students, bank.dimensions()), Responses(students, bank.size())};
  for (Index student = 0; student < students; ++student) {
    const VectorXd standard = factor.lazyProduct(random.normals(bank.dimensions()));
    const VectorXd ability = bank.means + bank.sds.cwiseProduct(standard);
    result.abilities.row(student) = ability;
    for (Index index = 0; index < bank.size(); ++index) {
      const Item& item = bank.items[index];
      const double performance = item.slopes.dot(ability) + logit(random.uniform());
      int answer = static_cast<int>((item.intercepts.array() + performance > 0).count());
      if (random.chance(item.guessing)) answer = 1;
      result.responses(student, index) = random.chance(missingShare) ? kNoAnswer : answer;
    }
  }
  return result;
}

}  // namespace exitcast::irt
