#include "srem/fit/separation.h"

#include <array>
#include <map>

#include "numerics/distributions.h"

namespace exitcast {
namespace {

// Groups of periods with the same terms and the same outcome.
struct Unanimous {
  // A row each, signed so that its product with the coefficients is the log odds of the other outcome.
  MatrixXd terms;
  Eigen::ArrayXd periods;
};

Unanimous findUnanimous(const PackedData& data) {
  const Layout& layout = data.layout;
  // A score itself makes every period a group of one, and never leaves a cliff.
  const bool byRule = data.model.scoreTerm == ScoreTerm::kMetRule;
  std::map<std::pair<int, double>, std::array<double, 2>> counts;
  for (const PackedData::Student& student : data.students) {
    for (int i = 0; i < student.periods; ++i) {
      const PackedData::Period& period = data.periods[student.firstPeriod + i];
      ++counts[{period.designRow, byRule ? period.scoreTerm : 0}]
              [student.endsInExit && i + 1 == student.periods ? 1 : 0];
    }
  }
  std::erase_if(counts, [](const auto& group) { return group.second[0] > 0 && group.second[1] > 0; });
  Unanimous result{.terms = MatrixXd(counts.size(), layout.hazard.size + layout.scoreTerm.size),
                   .periods = Eigen::ArrayXd(counts.size())};
  Index row = 0;
  for (const auto& [key, outcomes] : counts) {
    result.terms.row(row).head(layout.hazard.size) = data.cohort.occasions.hazard.distinct.row(key.first);
    result.terms.row(row).tail(layout.scoreTerm.size).setConstant(key.second);
    if (outcomes[1] > 0) result.terms.row(row) *= -1;
    result.periods[row++] = outcomes[0] + outcomes[1];
  }
  return result;
}

// Averaged over students' and schools' effects, which make a rare outcome less rare.
Eigen::ArrayXd marginalLogOdds(const Layout& layout, const Unanimous& groups, const VectorXd& point) {
  const Parameters<double> parameters = layout.unpack(point);
  const double variance = parameters.studentFactor.transpose().lazyProduct(parameters.link).squaredNorm() +
                          parameters.schoolFactor.bottomRows(1).squaredNorm();
  return logisticAttenuation(variance) *
         groups.terms.lazyProduct(point.segment(layout.hazard.start, groups.terms.cols()));
}

}  // namespace

int shrinkUnderSeparation(const PackedData& data, const VectorXd& mode, MatrixXd& draws) {
  // In log-likelihood: about what one surprising outcome would cost.
  constexpr double kMostOverlooked = 1;
  if (!data.model.hazard) return 0;
  const Layout& layout = data.layout;
  const Unanimous groups = findUnanimous(data);
  const Eigen::ArrayXd atMode = marginalLogOdds(layout, groups, mode);
  const Eigen::ArrayXd chance = atMode.unaryExpr(&logistic);
  // The part of these groups' fall in log-likelihood that a quadratic misses.
  const auto isSafe = [&](const VectorXd& point) {
    const Eigen::ArrayXd change = marginalLogOdds(layout, groups, point) - atMode;
    const Eigen::ArrayXd fall = (atMode + change).unaryExpr(&softplus) - atMode.unaryExpr(&softplus);
    return (groups.periods * (fall - chance * change * (1 + 0.5 * (1 - chance) * change)).max(0)).sum() <=
           kMostOverlooked;
  };
  VectorXd isHazardTerm = VectorXd::Zero(layout.size());
  isHazardTerm.segment(layout.hazard.start, layout.link.end() - layout.hazard.start).setOnes();
  isHazardTerm.segment(layout.frailty.start, layout.frailty.size).setOnes();
  int shrunk = 0;
  for (auto draw : draws.colwise()) {
    if (isSafe(draw)) continue;
    const VectorXd away = isHazardTerm.cwiseProduct(draw - mode);
    draw -= away;
    for (int halving = 1; halving <= 12; ++halving) {
      const VectorXd further = draw + std::ldexp(1, -halving) * away;
      if (isSafe(further)) draw = further;
    }
    ++shrunk;
  }
  return shrunk;
}

}  // namespace exitcast
