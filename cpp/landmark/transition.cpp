#include "landmark/transition.h"

#include <map>

#include "landmark/stacking.h"
#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

// A test that follows another, beside what the joint model expected of it.
struct Step {
  int row;
  // The school of the test before, since that is the one that a forecast knows.
  int school;
  const PastTerms& past;
  // The joint model's forecast.
  const ScoreVector& expected;
  const ScoreVector& innovation;
  const SmallMatrix& covariance;
};

// A student with an outlier drops out from there on.
template <class Visit>
void forEachStep(const Histories& histories, const GrowthCurves& curves, const Visit& visit) {
  const Cohort& cohort = histories.cohort;
  Replay replay(histories, curves);
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    if (rows.end - rows.begin < 2) continue;
    replay.start(student);
    for (int row = rows.begin; row < rows.end && histories.outlier[row] == 0; ++row) {
      replay.face(row);
      if (replay.filter().tests() > 0 && cohort.occasions.growth.row[row] != Design::kNoRow) {
        visit(Step{.row = row,
                   .school = histories.school[row - 1],
                   .past = PastTerms(curves, replay.filter(), replay.state()),
                   .expected = replay.expected(),
                   .innovation = replay.innovation(),
                   .covariance = replay.filter().innovationCovariance()});
      }
      replay.take();
    }
  }
}

// Each term may move a forecast by about this many of a score's units, for a yes/no or for one SD.
VectorXd priorPrecisions(const Design& growth) {
  constexpr double kUsualEffect = 0.15;
  VectorXd precisions = VectorXd::Ones(growth.columns() + PastTerms::kCount);
  for (Index column = 0; column < growth.columns(); ++column) {
    const Eigen::ArrayXd values = growth.distinct.col(column);
    if (!(values == 0 || values == 1).all()) precisions[column] = std::fmax(1e-12, values.square().mean());
  }
  return precisions / (kUsualEffect * kUsualEffect);
}

// Calls `visit` for each score that the step's test has, with `terms` set to that score's.
template <class Visit>
void forEachScore(const Cohort& cohort, const Step& step, VectorXd& terms, const Visit& visit) {
  const Design& growth = cohort.occasions.growth;
  terms.resize(growth.columns() + PastTerms::kCount);
  terms.head(growth.columns()) = growth.distinct.row(growth.row[step.row]);
  for (Index score = 0; score < cohort.scores.cols(); ++score) {
    if (isMissing(cohort.scores(step.row, score))) continue;
    std::ranges::copy(step.past.of(score), terms.data() + growth.columns());
    visit(score);
  }
}

void fitMeans(const Histories& histories, const GrowthCurves& curves, Transition& transition) {
  StackedRegression regression(priorPrecisions(histories.cohort.occasions.growth), curves.scores());
  VectorXd terms;
  forEachStep(histories, curves, [&](const Step& step) {
    forEachScore(histories.cohort, step, terms, [&](Index score) {
      const double unit = curves.units[score];
      regression.add(score, histories.year[step.row], terms, step.innovation[score] / unit,
                     unit * unit / step.covariance(score, score));
    });
  });
  const auto [coefficients, weight] = regression.fit(true);
  transition.coefficients = coefficients * curves.units.asDiagonal();
  transition.weight = weight;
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

// The share of the variance that lies between groups, by the method of moments.
class SharedVariance {
 public:
  void add(std::pair<int, int> group, double miss) {
    groups_[group] += Eigen::Array2d(1, miss);
    squares_ += miss * miss;
    ++count_;
  }

  [[nodiscard]] double meanOf(std::pair<int, int> group) const {
    const auto found = groups_.find(group);
    return found == groups_.end() ? 0 : found->second[1] / found->second[0];
  }

  // The prior counts as two more groups, whose share is `usual`.
  [[nodiscard]] double share(double usual) const {
    if (!(squares_ > 0)) return usual;
    const double variance = squares_ / count_;
    double excess = 2 * usual;
    double weights = 2;
    for (const auto& [key, sums] : groups_) {
      const double weight = std::pow(usual / (usual + 1 / sums[0]), 2);
      excess += weight * (std::pow(sums[1] / sums[0], 2) / variance - 1 / sums[0]);
      weights += weight;
    }
    return std::clamp(excess / weights, 0.0, 0.4);
  }

 private:
  struct Sums : Eigen::Array2d {
    Sums() : Eigen::Array2d(0, 0) {}
  };
  std::map<std::pair<int, int>, Sums> groups_;
  double squares_ = 0;
  double count_ = 0;
};

// Returns each year's mean miss.
SharedVariance fitScatter(const Histories& histories, const GrowthCurves& curves, Transition& transition) {
  constexpr double kUsualShare = 0.1 * 0.1;
  std::vector<Miss> misses;
  SharedVariance years;
  SharedVariance schoolYears;
  VectorXd terms;
  forEachStep(histories, curves, [&](const Step& step) {
    const size_t before = misses.size();
    double sum = 0;
    forEachScore(histories.cohort, step, terms, [&](Index score) {
      const double miss = (step.innovation[score] - terms.dot(transition.coefficients.col(score))) /
                          std::sqrt(step.covariance(score, score));
      misses.push_back({.terms = step.past.scatterTerms(), .size = miss});
      sum += miss;
    });
    if (misses.size() == before) return;
    const double mean = sum / static_cast<double>(misses.size() - before);
    years.add({histories.year[step.row], 0}, mean);
    schoolYears.add({histories.year[step.row], step.school}, mean);
  });
  transition.logScatter = fitLogScatter(misses);
  transition.yearShare = years.share(kUsualShare);
  transition.schoolYearShare = std::fmax(0, schoolYears.share(2 * kUsualShare) - transition.yearShare);
  return years;
}

// Scatter is never quite normal, so the right mean can still give the wrong chance of reaching a cut. This is one
// Newton step of a probit regression of that, from the forecast so far with each year's luck allowed for.
void fitLandmark(const Histories& histories, const GrowthCurves& curves, const SharedVariance& years,
                 Transition& transition) {
  // In SDs. Further from the cut, one surprise would outweigh hundreds of other cases.
  constexpr double kFurthest = 2.75;
  const Cohort& cohort = histories.cohort;
  const RowMatrix& rule = cohort.scoring.rule;
  StackedRegression regression(priorPrecisions(cohort.occasions.growth), curves.scores());
  VectorXd terms;
  forEachStep(histories, curves, [&](const Step& step) {
    const int year = histories.year[step.row];
    const double scatter = std::exp(sumOfProducts(step.past.scatterTerms(), transition.logScatter.data()));
    forEachScore(cohort, step, terms, [&](Index score) {
      const double sd = std::sqrt(step.covariance(score, score));
      const double expected =
          step.expected[score] + terms.dot(transition.coefficients.col(score)) + sd * years.meanOf({year, 0});
      for (Index condition = 0; condition < rule.rows(); ++condition) {
        const double cut = cohort.occasions.cut(step.row, condition);
        const double z = (expected - cut) / (scatter * sd);
        if (rule(condition, score) != 1 || rule.row(condition).sum() != 1 || !(std::abs(z) < kFurthest)) continue;
        const double chance = normalCdf(z);
        const double slope = normalDensity(z) * curves.units[score] / (scatter * sd);
        const double surprise = (cohort.scores(step.row, score) >= cut ? 1 : 0) - chance;
        regression.add(score, year, terms, surprise / slope, slope * slope / (chance * (1 - chance)));
      }
    });
  });
  const auto [coefficients, weight] = regression.fit(false);
  transition.coefficients += coefficients * curves.units.asDiagonal();
  transition.landmarkWeight = weight;
}

}  // namespace

Transition fitTransition(const Histories& histories, const GrowthCurves& curves) {
  Transition transition;
  fitMeans(histories, curves, transition);
  fitLandmark(histories, curves, fitScatter(histories, curves, transition), transition);
  return transition;
}

}  // namespace exitcast
