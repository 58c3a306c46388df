#include "srem/predict/student_curves.h"

#include <algorithm>
#include <numeric>

#include "numerics/lattice.h"
#include "srem/model/link.h"

namespace exitcast {

MatrixXd fixedParts(const Design& design, const Posterior& posterior, const Segment& coefficients) {
  if (coefficients.size == 0) return MatrixXd::Zero(design.distinct.rows(), posterior.draws());
  const Index scores = coefficients.size / design.columns();
  MatrixXd result(design.distinct.rows() * scores, posterior.draws());
  for (Index score = 0; score < scores; ++score) {
    const MatrixXd own = design.distinct * posterior.parameters.middleRows(
                                               coefficients.start + score * design.columns(), design.columns());
    result(Eigen::seqN(score, own.rows(), scores), Eigen::placeholders::all) = own;
  }
  return result;
}

StudentCurves::StudentCurves(const Cohort& cohort, const Posterior& posterior, int curves)
    : cohort_(cohort),
      posterior_(posterior),
      exitChance_(kPredictorLimit, 32, [&](double x) { return exitChance(posterior.model.link, x); }),
      stayChance_(kPredictorLimit, 32, [&](double x) { return std::max(1e-12, stayChance(posterior.model.link, x)); }) {
  cohort.check();
  const Layout layout(cohort, posterior.model);

  require(posterior.draws() > 0 && posterior.schoolEffects.cols() == posterior.draws() &&
              posterior.schoolEffects.rows() == cohort.schools * (layout.effects + 1),
          "each draw needs each school's effects");
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    parameters_.push_back(layout.unpack<double>(posterior.parameters.col(draw)));
    terms_.push_back(StudentTerms<double>::of(parameters_.back()));
  }
  expectedScores_ = fixedParts(cohort.occasions.growth, posterior, layout.growth);
  offsets_ = fixedParts(cohort.occasions.hazard, posterior, layout.hazard);
  scoreTerms_ = scoreTermValues(cohort, posterior.model, posterior.scoreCentre);
  if (layout.scores == 1) return;
  const MatrixXd uniforms = latticePoints(curves, layout.effects + kMostSprings * (layout.scores - 1));
  latticeNormals_ = normalScores(uniforms.leftCols(layout.effects)).transpose();
  noiseUniforms_ = uniforms.rightCols(uniforms.cols() - layout.effects);
}

MatrixXd StudentCurves::noise(Index draw) const {
  return terms_[draw].residual + MatrixXd(cohort_.scoring.typicalErrors.cwiseAbs2().asDiagonal());
}

std::vector<Index> StudentCurves::orderByPattern(const std::vector<History>& histories) {
  std::vector<int> pattern;
  pattern.reserve(histories.size());
  for (const History& history : histories) pattern.push_back(patterns_.indexOf(cohort_, history.rows));
  std::vector<Index> order(histories.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index i) { return pattern[i]; });
  return order;
}

Cubature StudentCurves::gridOver(const MatrixXd& covariance, double lastTime, Index draw) const {
  const Parameters<double>& parameters = parameters_[draw];
  MatrixXd axes = principalAxes(covariance);
  // Turned so that the latent part changes along the first axis alone, and is worked out once for a line of the grid.
  const VectorXd pull = axes.transpose().lazyProduct(parameters.link).normalized();
  if (pull.size() == 2 && !pull.isZero())
    axes = axes.lazyProduct(Eigen::Matrix2d{{pull[0], -pull[1]}, {pull[1], pull[0]}}).eval();
  // How fast, along each axis, the chance of exit a few years on goes from 0 to 1, in probits.
  const Model& model = posterior_.model;
  const double probitsPerLink = model.link == Link::kLogit ? 0.7 : 1.4;
  const Eigen::ArrayXd score = axes.row(0) + (axes.rows() == 2 ? lastTime + 3 : 0) * axes.bottomRows(1);
  const Eigen::ArrayXd latent = axes.transpose().lazyProduct(parameters.link);
  const bool byRule = !model.hazard || model.scoreTerm == ScoreTerm::kMetRule;
  const double byScore = model.scoreTerm == ScoreTerm::kScore ? parameters.scoreTerm : 0;
  const double perPoint = byRule ? 1 / parameters.residualFactor(0, 0) : probitsPerLink * byScore;
  Cubature grid = normalGrid(((perPoint * score).square() + (probitsPerLink * latent).square()).sqrt());
  grid.points = axes.lazyProduct(grid.points).eval();
  return grid;
}

MatrixXd StudentCurves::latticeDeviations(const MatrixXd& covariance, double lastTime) const {
  // The lattice is best in its first coordinates, so they are given the curves' heights soon after the last test.
  const Index scores = cohort_.scores.cols();
  const Index slopes = covariance.rows() - scores;
  MatrixXd toHeights = MatrixXd::Identity(covariance.rows(), covariance.rows());
  toHeights.topRightCorner(slopes, slopes).diagonal().setConstant(lastTime + 1);
  MatrixXd heights = toHeights * covariance * toHeights.transpose();
  heights.diagonal() *= 1 + 1e-8;
  MatrixXd factor = choleskyFactor(heights);
  factor.topRows(slopes) -= (lastTime + 1) * factor.bottomRows(slopes);
  return factor * latticeNormals_;
}

StudentCurves::Shape StudentCurves::shapeOf(const ScorePattern& pattern, Index draw) const {
  const Index scores = cohort_.scores.cols();
  const ScoreGaussian<double> gaussian(pattern, terms_[draw]);
  const MatrixXd& prior = terms_[draw].student;
  const MatrixXd covariance = prior - prior * gaussian.information * prior;
  const double lastTime = pattern.empty() ? 0 : pattern.back().time;
  const auto [points, weights] =
      scores == 1 ? gridOver(covariance, lastTime, draw)
                  : Cubature{.points = latticeDeviations(covariance, lastTime),
                             .weights = VectorXd::Constant(latticeNormals_.cols(),
                                                           1 / static_cast<double>(latticeNormals_.cols()))};
  std::vector<Curves::Run> runs;
  std::vector<double> runWeights;
  for (int i = 0; i < points.cols(); ++i) {
    const double latent = points.col(i).dot(terms_[draw].link);
    if (runs.empty() || std::abs(latent - runs.back().latent) > 1e-9) {
      runs.push_back({.latent = latent, .begin = i, .end = i});
      runWeights.push_back(0);
    }
    ++runs.back().end;
    runWeights.back() += weights[i];
  }
  return {.regression = prior * gaussian.gain.transpose(),
          .deviations = {.intercept = points.topRows(scores).transpose(),
                         .slope = (points.rows() > scores ? 1 : 0) * points.bottomRows(scores).transpose(),
                         .weight = weights,
                         .runs = std::move(runs)},
          .runWeights = toVector(runWeights)};
}

void StudentCurves::select(const History& history) {
  history_ = history;
  const int pattern = patterns_.indexOf(cohort_, history.rows);
  if (pattern == pattern_) return;
  pattern_ = pattern;
  shapes_.clear();
  shapes_.resize(posterior_.draws());
}

const Curves& StudentCurves::under(Index draw) {
  Shape& shape = shapes_[draw];
  if (shape.runWeights.size() == 0) shape = shapeOf(patterns_[pattern_], draw);
  const VectorXd& link = parameters_[draw].link;
  const Index effects = link.size();
  const Index scores = cohort_.scores.cols();
  const double* school = &posterior_.schoolEffects(cohort_.school[history_.student] * (effects + 1), draw);
  const auto slopeOf = [&](const double* line, Index score) { return effects > scores ? line[scores + score] : 0; };

  own_.setZero(effects);
  Index column = 0;
  for (const Observation& observation : patterns_[pattern_]) {
    const int row = history_.rows.begin + observation.row;
    const int score = observation.score;
    const double expected = expectedScores_(cohort_.occasions.growth.row[row] * scores + score, draw) + school[score] +
                            slopeOf(school, score) * observation.time;
    own_ += (cohort_.scores(row, score) - expected) * shape.regression.col(column++);
  }
  const Curves& deviations = shape.deviations;
  curves_.intercept.resizeLike(deviations.intercept);
  curves_.slope.resizeLike(deviations.slope);
  for (Index score = 0; score < scores; ++score) {
    curves_.intercept.col(score) = deviations.intercept.col(score) + (own_[score] + school[score]);
    curves_.slope.col(score) = deviations.slope.col(score) + (slopeOf(own_.data(), score) + slopeOf(school, score));
  }
  curves_.runs = deviations.runs;
  const double latent = link.dot(own_) + school[effects];
  for (Curves::Run& run : curves_.runs) run.latent += latent;
  weighByOutcomes(shape, draw);
  return curves_;
}

Moments StudentCurves::hazardIn(int row, Index draw) {
  findChances(exitChance_, row, draw);
  const auto weights = likelihoods_ * shapes_[draw].runWeights;
  const double mean = (weights * chances_).sum();
  return {.mean = mean, .sd = std::sqrt((weights * (chances_ - mean).square()).sum())};
}

void StudentCurves::findChances(const Tabulated& chance, int row, Index draw) {
  const double fixed = offset(row, draw);
  for (Index i = 0; i < chances_.size(); ++i) chances_[i] = fixed + curves_.runs[i].latent;
  chance.applyTo(chances_);
}

void StudentCurves::weighByOutcomes(const Shape& shape, Index draw) {
  // A long run of unlikely outcomes must not round every weight to zero.
  constexpr double kLeastLikelihood = 1e-280;
  const std::vector<Curves::Run>& runs = curves_.runs;
  likelihoods_.setOnes(std::ssize(runs));
  chances_.resizeLike(likelihoods_);
  for (int row = history_.rows.begin; posterior_.model.shared != Shared::kNone && row < history_.rows.end; ++row) {
    const int outcome = row + 1 == history_.rows.end ? history_.lastOutcome : 0;
    if (outcome == kUnknownOutcome || isMissing(scoreTerms_[row])) continue;
    findChances(outcome == 1 ? exitChance_ : stayChance_, row, draw);
    likelihoods_ *= chances_;
  }
  likelihoods_ += kLeastLikelihood;
  likelihoods_ *= 1 / (likelihoods_ * shape.runWeights).sum();
  curves_.weight.resizeLike(shape.deviations.weight);
  double* weights = curves_.weight.data();
  const double* before = shape.deviations.weight.data();
  for (Index i = 0; i < likelihoods_.size(); ++i) {
    const double likelihood = likelihoods_[i];
    runs[i].forEach([=](int curve) { weights[curve] = likelihood * before[curve]; });
  }
}

}  // namespace exitcast
