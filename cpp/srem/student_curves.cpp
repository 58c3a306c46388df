#include "srem/student_curves.h"

#include <algorithm>
#include <numeric>

#include "numerics/normal_grid.h"
#include "numerics/positive_definite.h"
#include "srem/link.h"
#include "srem/score_gaussian.h"

namespace exitcast {

MatrixXd fixedParts(const Design& design, const Posterior& posterior, const Segment& coefficients) {
  if (coefficients.size == 0) return MatrixXd::Zero(design.distinct.rows(), posterior.draws());
  return design.distinct * posterior.parameters.middleRows(coefficients.start, coefficients.size);
}

StudentCurves::StudentCurves(const Cohort& cohort, const Posterior& posterior)
    : cohort_(cohort),
      posterior_(posterior),
      exitChance_(kPredictorLimit, 32, [&](double x) { return exitChance(posterior.model.link, x); }),
      stayChance_(kPredictorLimit, 32, [&](double x) { return std::max(1e-12, stayChance(posterior.model.link, x)); }) {
  cohort.check();
  const Layout layout(cohort, posterior.model);
  require(layout.scores == 1, "forecasts need a single score");
  require(posterior.draws() > 0 && posterior.schoolEffects.cols() == posterior.draws() &&
              posterior.schoolEffects.rows() == cohort.schools * (layout.effects + 1),
          "each draw needs each school's effects");
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    parameters_.push_back(layout.unpack<double>(posterior.parameters.col(draw)));
  }
  expectedScores_ = fixedParts(cohort.occasions.growth, posterior, layout.growth);
  offsets_ = fixedParts(cohort.occasions.hazard, posterior, layout.hazard);
  scoreTerms_ = scoreTermValues(cohort, posterior.model, posterior.scoreCentre);
}

std::vector<Index> StudentCurves::quickOrder(const std::vector<History>& histories) {
  std::vector<int> pattern;
  pattern.reserve(histories.size());
  for (const History& history : histories) pattern.push_back(patterns_.indexOf(cohort_, history.rows));
  std::vector<Index> order(histories.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index i) { return pattern[i]; });
  return order;
}

StudentCurves::Shape StudentCurves::shapeOf(const ScorePattern& pattern, const Parameters<double>& parameters) const {
  const ScoreGaussian<double> gaussian(pattern, parameters);
  const MatrixXd prior = timesTranspose(parameters.studentFactor);
  const MatrixXd axes = principalAxes(prior - prior * gaussian.information * prior);
  const bool sloped = axes.rows() == 2;

  // How fast, along each axis, the chance of exit a few years on goes from 0 to 1, in probits.
  const Model& model = posterior_.model;
  const double later = (pattern.empty() ? 0 : pattern.back().time) + 3;
  const double probitsPerLink = model.link == Link::kLogit ? 0.7 : 1.4;
  const Eigen::ArrayXd score = axes.row(0) + (sloped ? later : 0) * axes.bottomRows(1);
  const Eigen::ArrayXd latent = axes.transpose() * parameters.link;
  const bool byRule = !model.hazard || model.scoreTerm == ScoreTerm::kMetRule;
  const double perPoint = byRule ? 1 / parameters.residualFactor(0, 0)
                                 : probitsPerLink * (model.scoreTerm == ScoreTerm::kScore ? parameters.scoreTerm : 0);
  const Cubature grid = normalGrid(((perPoint * score).square() + (probitsPerLink * latent).square()).sqrt());

  const MatrixXd points = axes * grid.points;
  return {.regression = prior * gaussian.gain.transpose(),
          .deviations = {.intercept = points.row(0),
                         .slope = (sloped ? 1 : 0) * points.bottomRows(1).transpose(),
                         .latent = points.transpose() * parameters.link,
                         .weight = grid.weights}};
}

void StudentCurves::select(const History& history) {
  history_ = history;
  const int pattern = patterns_.indexOf(cohort_, history.rows);
  if (pattern == pattern_) return;
  pattern_ = pattern;
  shapes_.clear();
  for (const Parameters<double>& parameters : parameters_)
    shapes_.push_back(shapeOf(patterns_.all()[pattern], parameters));
}

const Curves& StudentCurves::under(Index draw) {
  const Shape& shape = shapes_[draw];
  const VectorXd& link = parameters_[draw].link;
  const Index effects = link.size();
  const auto school =
      posterior_.schoolEffects.col(draw).segment(cohort_.school[history_.student] * (effects + 1), effects + 1);
  const double schoolSlope = effects == 2 ? school[1] : 0;

  Eigen::Vector2d own = Eigen::Vector2d::Zero();
  Index column = 0;
  for (const Observation& observation : patterns_.all()[pattern_]) {
    const int row = history_.rows.begin + observation.row;
    const double residual = cohort_.scores(row, 0) - expectedScores_(cohort_.occasions.growth.row[row], draw) -
                            school[0] - schoolSlope * observation.time;
    own.head(effects) += residual * shape.regression.col(column++);
  }
  curves_.intercept = shape.deviations.intercept + (own[0] + school[0]);
  curves_.slope = shape.deviations.slope + (own[1] + schoolSlope);
  curves_.latent = shape.deviations.latent + (link.dot(own.head(effects)) + school[effects]);
  curves_.weight = shape.deviations.weight;
  if (posterior_.model.shared != Shared::kNone) weighByOutcomes(draw);
  return curves_;
}

void StudentCurves::weighByOutcomes(Index draw) {
  for (int row = history_.rows.begin; row < history_.rows.end; ++row) {
    const int outcome = row + 1 == history_.rows.end ? history_.lastOutcome : 0;
    if (outcome == kUnknownOutcome || isMissing(scoreTerms_[row])) continue;
    const Tabulated& chance = outcome == 1 ? exitChance_ : stayChance_;
    const double fixed = offset(row, draw);
    for (Index i = 0; i < curves_.weight.size(); ++i) curves_.weight[i] *= chance(fixed + curves_.latent[i]);
    curves_.weight *= 1 / curves_.weight.sum();
  }
}

}  // namespace exitcast
