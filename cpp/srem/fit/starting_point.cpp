#include "srem/fit/starting_point.h"

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

constexpr double kOutcomeVariance = 0.1;

MatrixXd crossProducts(const Design& design, const VectorXd& counts) {
  return design.distinct.transpose() * counts.asDiagonal() * design.distinct;
}

// Fills in the growth coefficients, and returns the SD that they leave in each score.
VectorXd startGrowth(const PackedData& data, const Scales& scales, StartingPoint& start) {
  const Design& design = data.cohort.occasions.growth;
  const Index columns = design.columns();
  VectorXd spread(data.layout.scores);
  for (Index score = 0; score < spread.size(); ++score) {
    MatrixXd cross = crossProducts(design, scales.growthCounts.col(score));
    // One score may be missing from a whole grade, and then only its prior holds that grade's mean.
    cross.diagonal() = (cross.diagonal().array() == 0).select(1, (1 + 1e-9) * cross.diagonal());
    const VectorXd centredTotals =
        scales.growthTotals.col(score) - scales.scores[score].mean * scales.growthCounts.col(score);
    const VectorXd moments = design.distinct.transpose() * centredTotals;
    VectorXd coefficients = invertPositiveDefinite(cross).matrix * moments;
    const double variance = std::pow(scales.scores[score].sd, 2);
    const double explained = coefficients.dot(moments) / scales.growthCounts.col(score).sum();
    spread[score] = std::sqrt(std::max(variance - explained, 1e-4 * variance));
    coefficients.head(design.intercepts).array() += scales.scores[score].mean;
    start.point.segment(score * columns, columns) = coefficients;
    start.curvature.block(score * columns, score * columns, columns, columns) =
        0.5 * cross / std::pow(spread[score], 2);
  }
  return spread;
}

}  // namespace

StartingPoint startingPoint(const PackedData& data, const Scales& scales) {
  const Layout& layout = data.layout;
  StartingPoint start{.point = VectorXd::Zero(layout.size()),
                      .curvature = MatrixXd::Zero(layout.size(), layout.size())};
  const VectorXd spread = startGrowth(data, scales, start);
  const auto unitOf = [&](Index effect) {
    return spread[effect % layout.scores] * (effect < layout.scores ? 1 : 0.3 / scales.time);
  };
  const auto startCovariance = [&](const CovarianceBlock& block, double share, double information) {
    for (Index i = 0; i < block.size; ++i) start.point[block.start + i] = std::log(share * unitOf(i));
    start.curvature.diagonal().segment(block.start, block.end() - block.start).setConstant(information);
  };
  const auto students = static_cast<double>(data.cohort.students());
  const auto schools = static_cast<double>(data.cohort.schools);
  startCovariance(layout.residual, 0.55, static_cast<double>(data.cohort.occasions.size()));
  startCovariance(layout.student, 0.75, 0.5 * students);
  startCovariance(layout.school, 0.3, schools);
  if (!data.model.hazard) return start;

  start.curvature.block(layout.hazard.start, layout.hazard.start, layout.hazard.size, layout.hazard.size) =
      kOutcomeVariance * crossProducts(data.cohort.occasions.hazard, scales.hazardCounts);
  for (const PackedData::Period& period : data.periods) {
    start.curvature.diagonal().segment(layout.scoreTerm.start, layout.scoreTerm.size).array() +=
        kOutcomeVariance * period.scoreTerm * period.scoreTerm;
  }
  for (Index i = 0; i < layout.link.size; ++i) {
    start.curvature.diagonal()[layout.link.start + i] = kOutcomeVariance * students * std::pow(0.75 * unitOf(i), 2);
  }
  if (layout.frailty.size > 0) {
    start.point[layout.frailty.start] = std::log(0.5);
    start.curvature.diagonal()[layout.frailty.start] = schools;
  }
  return start;
}

void startAtExitRates(const PackedData& data, const Prior& prior, StartingPoint& start) {
  if (!data.model.hazard || data.model.scoreTerm != ScoreTerm::kMetRule || data.model.priors == Priors::kNone) return;
  const Layout& layout = data.layout;
  const RowMatrix& design = data.cohort.occasions.hazard.distinct;
  // Every row of the design with the rule missed, and then with it met.
  MatrixXd terms(2 * design.rows(), design.cols() + 1);
  terms << design, VectorXd::Zero(design.rows()), design, VectorXd::Ones(design.rows());
  VectorXd periods = VectorXd::Zero(terms.rows());
  VectorXd exits = periods;
  for (const PackedData::Student& student : data.students) {
    for (int i = 0; i < student.periods; ++i) {
      const PackedData::Period& period = data.periods[student.firstPeriod + i];
      const Index row = period.designRow + (period.scoreTerm == 1 ? design.rows() : 0);
      ++periods[row];
      if (student.endsInExit && i + 1 == student.periods) ++exits[row];
    }
  }
  const Index first = layout.hazard.start;
  const MatrixXd precision = -prior.hessian(start.point).block(first, first, terms.cols(), terms.cols());
  auto coefficients = start.point.segment(first, terms.cols());
  auto curvature = start.curvature.block(first, first, terms.cols(), terms.cols());
  VectorXd weights;
  for (int step = 0; step < 20; ++step) {
    const VectorXd chances = terms.lazyProduct(coefficients).unaryExpr(&logistic);
    weights = periods.array() * chances.array() * (1 - chances.array());
    curvature = terms.transpose() * weights.asDiagonal() * terms;
    const VectorXd gradient =
        terms.transpose() * (exits - periods.cwiseProduct(chances)) - precision.lazyProduct(coefficients);
    coefficients += invertPositiveDefinite<double>(curvature + precision).matrix.lazyProduct(gradient);
  }
  const double informative = weights.sum() / (kOutcomeVariance * std::fmax(1, periods.sum()));
  start.curvature.diagonal().segment(layout.link.start, layout.link.size) *= informative;
  start.curvature.diagonal().segment(layout.frailty.start, layout.frailty.size) *= std::fmin(1, informative);
}

}  // namespace exitcast
