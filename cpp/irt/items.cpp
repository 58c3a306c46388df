#include "irt/items.h"

#include <algorithm>

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

// Far beyond any real parameter, and false for NaN.
bool isModerate(const VectorXd& values) {
  constexpr double kLargest = 1000;
  return std::ranges::all_of(values, [](double value) { return std::abs(value) <= kLargest; });
}

}  // namespace

CategoryTerms categoryTerms(const Item& item, Index category, double predictor) {
  const double guessing = item.guessing;
  if (guessing > 0 && category == 1) {
    const double knows = logistic(predictor + item.intercepts[0]);
    const double chance = guessing + (1 - guessing) * knows;
    const double wrongToRight = (1 - guessing) * (1 - knows) / chance;
    return {.logChance = std::log(chance), .byEntry = knows * wrongToRight, .byLogitGuessing = guessing * wrongToRight};
  }
  // logistic(u) - logistic(l) = logistic(u) logistic(-l) (1 - exp(l - u)), which keeps its digits in the tails.
  CategoryTerms terms{.logChance = std::log1p(-guessing), .byLogitGuessing = -guessing};
  const bool hasEntry = category > 0;
  const bool hasExit = category < item.intercepts.size();
  if (hasEntry) {
    terms.logChance -= softplus(-predictor - item.intercepts[category - 1]);
    terms.byEntry = logistic(-predictor - item.intercepts[category - 1]);
  }
  if (hasExit) {
    terms.logChance -= softplus(predictor + item.intercepts[category]);
    terms.byExit = -logistic(predictor + item.intercepts[category]);
  }
  if (hasEntry && hasExit) {
    const double width = item.intercepts[category - 1] - item.intercepts[category];
    terms.logChance += std::log(-std::expm1(-width));
    terms.byEntry += 1 / std::expm1(width);
    terms.byExit -= 1 / std::expm1(width);
  }
  return terms;
}

double information(const Item& item, double predictor) {
  double total = 0;
  for (Index category = 0; category < item.categories(); ++category) {
    const CategoryTerms terms = categoryTerms(item, category, predictor);
    const double slope = terms.byEntry + terms.byExit;
    total += std::exp(terms.logChance) * slope * slope;
  }
  return total;
}

ItemBank standardised(ItemBank bank) {
  for (Item& item : bank.items) {
    item.intercepts.array() += item.slopes.dot(bank.means);
    item.slopes.array() *= bank.sds.array();
  }
  bank.means.setZero();
  bank.sds.setOnes();
  return bank;
}

Index soleDimension(const Item& item) {
  Index largest = 0;
  item.slopes.cwiseAbs().maxCoeff(&largest);
  return (item.slopes.array() != 0).count() > 1 ? -1 : largest;
}

bool hasOrderedIntercepts(const Item& item) {
  for (Index i = 1; i < item.intercepts.size(); ++i) {
    if (item.intercepts[i] >= item.intercepts[i - 1]) return false;
  }
  return true;
}

bool isCorrelationMatrix(const MatrixXd& matrix) {
  constexpr double kRounding = 1e-9;
  if (matrix.rows() != matrix.cols()) return false;
  MatrixXd padded = matrix;
  for (Index i = 0; i < matrix.rows(); ++i) {
    padded(i, i) += kRounding;
    for (Index j = 0; j <= i; ++j) {
      if (std::abs(matrix(i, j) - (i == j ? 1 : matrix(j, i))) > kRounding) return false;
    }
  }
  return std::isfinite(invertPositiveDefinite(padded).logDeterminant);
}

void requireValid(const ItemBank& bank) {
  const Index dimensions = bank.dimensions();
  require(dimensions > 0 && dimensions <= kMostDimensions, "there must be 1 to 12 dimensions");
  require(bank.sds.size() == dimensions && isModerate(bank.means) && isModerate(bank.sds) && bank.sds.minCoeff() > 0 &&
              bank.correlation.rows() == dimensions && isCorrelationMatrix(bank.correlation),
          "each dimension needs a mean, an SD and correlations");
  for (const Item& item : bank.items) {
    require(item.slopes.size() == dimensions && isModerate(item.slopes) && item.categories() > 1 &&
                isModerate(item.intercepts) && hasOrderedIntercepts(item),
            "each item needs a slope per dimension and decreasing intercepts");
    require(item.guessing == 0 || (item.guessing > 0 && item.guessing < 1 && item.categories() == 2),
            "guessing is a chance, and for right/wrong items only");
  }
}

void requireValid(const ItemBank& bank, const Responses& responses) {
  requireValid(bank);
  require(responses.cols() == bank.size(), "each item needs a column of responses");
  for (Index student = 0; student < responses.rows(); ++student) {
    for (Index item = 0; item < bank.size(); ++item) {
      const int response = responses(student, item);
      require(response >= kNoAnswer && response < bank.items[item].categories(), "a response must be a category");
    }
  }
}

}  // namespace exitcast::irt
