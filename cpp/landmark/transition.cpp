#include "landmark/transition.h"

#include "numerics/distributions.h"
#include "numerics/ridge.h"

namespace exitcast {
namespace {

// A test that follows another, beside what the joint model expected of it.
struct Step {
  int row;
  const PastTerms& past;
  const ScoreVector& innovation;
  const SmallMatrix& covariance;
};

template <class Visit>
void forEachStep(const Histories& histories, const GrowthCurves& curves, const Visit& visit) {
  const Cohort& cohort = histories.cohort;
  Replay replay(histories, curves);
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    if (rows.end - rows.begin < 2) continue;
    replay.start(student);
    for (int row = rows.begin; row < rows.end; ++row) {
      replay.predict(row);
      if (replay.filter().tests() > 0 && cohort.occasions.growth.row[row] != Design::kNoRow) {
        visit(Step{.row = row,
                   .past = PastTerms(curves, replay.filter(), replay.state()),
                   .innovation = replay.innovation(),
                   .covariance = replay.filter().innovationCovariance()});
      }
      replay.update();
    }
  }
}

// Calls `visit` for each score that the step's test has, with the head of `terms` set to that score's.
template <class Visit>
void forEachScore(const Cohort& cohort, const Step& step, VectorXd& terms, const Visit& visit) {
  const Design& growth = cohort.occasions.growth;
  terms.head(growth.columns()) = growth.distinct.row(growth.row[step.row]);
  for (Index score = 0; score < cohort.scores.cols(); ++score) {
    if (isMissing(cohort.scores(step.row, score))) continue;
    std::ranges::copy(step.past.of(score), terms.data() + growth.columns());
    visit(score);
  }
}

// In a score's units: of each growth term, each of `PastTerms`, and each year's luck.
VectorXd priorSds(const Design& growth, Index years) {
  // The joint model has already fitted the growth terms.
  constexpr double kOfMeans = 0.07;
  constexpr double kOfPast = 0.15;
  VectorXd sds = VectorXd::Constant(growth.columns() + PastTerms::kCount + years, kOfMeans);
  for (Index column = 0; column < growth.columns(); ++column)
    sds[column] /= std::fmax(1e-6, growth.distinct.col(column).cwiseAbs().maxCoeff());
  sds.segment(growth.columns(), PastTerms::kCount).setConstant(kOfPast);
  return sds;
}

// Each year has a term too, which is then left behind, so that no other takes up its luck.
MatrixXd fitMeans(const Histories& histories, const GrowthCurves& curves) {
  const Design& growth = histories.cohort.occasions.growth;
  const Index kept = growth.columns() + PastTerms::kCount;
  std::vector regressions(curves.scores(), Ridge(priorSds(growth, histories.years())));
  VectorXd terms(kept + histories.years());
  forEachStep(histories, curves, [&](const Step& step) {
    terms.setUnit(kept + histories.year[step.row]);
    forEachScore(histories.cohort, step, terms, [&](Index score) {
      const double unit = curves.units[score];
      regressions[score].add(terms, step.innovation[score] / unit, unit * unit / step.covariance(score, score));
    });
  });
  MatrixXd coefficients(kept, curves.scores());
  for (Index score = 0; score < curves.scores(); ++score)
    coefficients.col(score) = curves.units[score] * regressions[score].coefficients().head(kept);
  return coefficients;
}

struct Miss {
  std::array<double, PastTerms::kScatterCount> terms;
  // In the joint model's SDs.
  double size;
};

// Huber's second proposal, so that the middle of the scatter is right whatever its tails.
VectorXd fitLogScatter(const std::vector<Miss>& misses) {
  constexpr double kLimit = 1.7;
  constexpr double kPriorPrecision = 1 / (0.15 * 0.15);
  // For a standard normal z: the means of z^2 within the limit, and of min(z^2, limit^2).
  const double tails = 2 * normalCdf(-kLimit);
  const double within = 1 - tails - 2 * kLimit * normalDensity(kLimit);
  const double expected = within + kLimit * kLimit * tails;
  using Terms = Eigen::Vector<double, PastTerms::kScatterCount>;
  MatrixXd curvature = kPriorPrecision * MatrixXd::Identity(Terms::RowsAtCompileTime, Terms::RowsAtCompileTime);
  for (const Miss& miss : misses)
    curvature += 2 * within * Terms(miss.terms.data()) * Terms(miss.terms.data()).transpose();
  const MatrixXd covariance = invertPositiveDefinite(curvature).matrix;
  Terms coefficients = Terms::Zero();
  for (int round = 0; round < 8; ++round) {
    Terms gradient = -kPriorPrecision * coefficients;
    for (const Miss& miss : misses) {
      const double z = miss.size * std::exp(-sumOfProducts(miss.terms, coefficients.data()));
      gradient += (std::fmin(z * z, kLimit * kLimit) - expected) * Terms(miss.terms.data());
    }
    coefficients += covariance.lazyProduct(gradient);
  }
  return coefficients;
}

}  // namespace

Transition fitTransition(const Histories& histories, const GrowthCurves& curves, const Progress& progress) {
  const MatrixXd coefficients = fitMeans(histories, curves);
  progress(0.3);
  std::vector<Miss> byScore;
  std::vector<PlacedMiss> byTest;
  VectorXd terms(coefficients.rows());
  forEachStep(histories, curves, [&](const Step& step) {
    const size_t before = byScore.size();
    double sum = 0;
    forEachScore(histories.cohort, step, terms, [&](Index score) {
      const double miss =
          (step.innovation[score] - terms.dot(coefficients.col(score))) / std::sqrt(step.covariance(score, score));
      byScore.push_back({.terms = step.past.scatterTerms(), .size = miss});
      sum += miss;
    });
    if (byScore.size() == before) return;
    // The school of the test before is the one that a forecast knows.
    byTest.push_back({.year = histories.year[step.row],
                      .grade = histories.grade[step.row],
                      .school = histories.school[step.row - 1],
                      .size = sum / static_cast<double>(byScore.size() - before)});
  });
  progress(0.6);
  Transition transition{
      .coefficients = coefficients, .logScatter = fitLogScatter(byScore), .shares = estimateShares(byTest)};
  // Past misses lack what the fit took up, and coming ones have the fit's error besides. Without these, low chances
  // would be too low.
  transition.logScatter[0] += std::log1p(transition.shares.year + 2 * transition.shares.grade) / 2;
  return transition;
}

}  // namespace exitcast
