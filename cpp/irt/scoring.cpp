#include "irt/scoring.h"

#include "irt/ability_posterior.h"
#include "numerics/summaries.h"

namespace exitcast::irt {

void Abilities::set(Index student, const VectorXd& centres, const VectorXd& sds, const VectorXd& mean,
                    const MatrixXd& covariance) {
  const Index size = centres.size();
  for (Index i = 0; i < size; ++i) {
    means(student, i) = centres[i] + sds[i] * mean[i];
    for (Index j = 0; j < size; ++j) covariances(student, i * size + j) = sds[i] * sds[j] * covariance(j, i);
  }
}

Scores score(const ItemBank& bank, const Responses& responses, const Progress& progress) {
  constexpr Index kStudentsPerReport = 2000;
  requireValid(bank, responses);
  const ItemTables tables(bank);
  AbilityPosterior posterior(tables);
  std::vector<GaussianFactor> factors(tables.axes.size());
  const Abilities unscored = Abilities::unscored(responses.rows(), bank.dimensions());
  Scores result{.joint = unscored, .separate = unscored};
  VectorXd ownMeans(bank.dimensions());
  MatrixXd ownCovariance(bank.dimensions(), bank.dimensions());
  for (Index student = 0; student < responses.rows(); ++student) {
    if (student % kStudentsPerReport == 0)
      progress(static_cast<double>(student) / static_cast<double>(responses.rows()));
    posterior.fitMoments(responses.row(student).data(), factors);
    if (posterior.evidence().empty()) continue;
    result.joint.set(student, bank.means, bank.sds, posterior.mean(), posterior.covariance());

    ownMeans.setZero();
    ownCovariance.setIdentity();
    bool hasOwnItems = false;
    for (const Evidence* evidence : posterior.evidence()) {
      const Index dimension = evidence->axis - tables.axes.data();
      if (dimension >= bank.dimensions()) break;
      ownMeans[dimension] = evidence->alone.mean;
      ownCovariance(dimension, dimension) = evidence->alone.variance;
      hasOwnItems = true;
    }
    if (hasOwnItems) result.separate.set(student, bank.means, bank.sds, ownMeans, ownCovariance);
  }
  return result;
}

LinearScores linearScores(const Abilities& abilities, const MatrixXd& weights, const VectorXd& offsets) {
  require(weights.cols() == abilities.means.cols() && weights.rows() == offsets.size(),
          "each score needs an offset and a weight per dimension");
  const Index students = abilities.means.rows();
  LinearScores result{RowMatrix(students, offsets.size()), RowMatrix(students, offsets.size()), offsets, offsets};
  std::vector<double> estimates(students);
  std::vector<double> variances(students);
  for (Index k = 0; k < offsets.size(); ++k) {
    const VectorXd own = weights.row(k);
    const MatrixXd pairs = own.lazyProduct(own.transpose());
    const Eigen::Map<const VectorXd> flatPairs(pairs.data(), pairs.size());
    for (Index student = 0; student < students; ++student) {
      result.estimates(student, k) = estimates[student] = offsets[k] + abilities.means.row(student).dot(own);
      variances[student] = abilities.covariances.row(student).dot(flatPairs);
      result.errors(student, k) = std::sqrt(variances[student]);
    }
    const double captured = std::pow(momentsOf(estimates).sd, 2);
    const double lost = momentsOf(variances).mean;
    result.reliability[k] = captured / (captured + lost);
    result.typicalError[k] = std::sqrt(lost);
  }
  return result;
}

}  // namespace exitcast::irt
