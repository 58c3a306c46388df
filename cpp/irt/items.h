#pragma once

#include <vector>

#include "numerics/matrix.h"

namespace exitcast::irt {

inline constexpr int kNoAnswer = -1;
inline constexpr int kMostDimensions = 12;

// P(response >= c) = logistic(slopes'ability + intercepts[c - 1]). A right/wrong item has one intercept, and
// may also be answered right by guessing.
struct Item {
  VectorXd slopes;
  // Decreasing.
  VectorXd intercepts;
  double guessing = 0;

  [[nodiscard]] Index categories() const { return intercepts.size() + 1; }
};

// Items, and the normal distribution of the abilities that they measure.
struct ItemBank {
  std::vector<Item> items;
  VectorXd means;
  VectorXd sds;
  MatrixXd correlation;

  [[nodiscard]] Index dimensions() const { return means.size(); }
  [[nodiscard]] Index size() const { return std::ssize(items); }
};

// A row per student and a column per item: a category counted from 0, or kNoAnswer.
using Responses = Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// The log of a category's chance, and its derivatives.
struct CategoryTerms {
  double logChance = 0;
  // By the intercept that leads into the category, and the one that leads out of it.
  double byEntry = 0;
  double byExit = 0;
  double byLogitGuessing = 0;
};

// `predictor` is slopes'ability.
CategoryTerms categoryTerms(const Item& item, Index category, double predictor);

// Fisher information about the predictor.
double information(const Item& item, double predictor);

// The same model, for abilities with mean 0 and SD 1.
ItemBank standardised(ItemBank bank);

// The dimension of an item that measures no other, or -1.
Index soleDimension(const Item& item);

bool hasOrderedIntercepts(const Item& item);
bool isCorrelationMatrix(const MatrixXd& matrix);
void requireValid(const ItemBank& bank);
void requireValid(const ItemBank& bank, const Responses& responses);

}  // namespace exitcast::irt
