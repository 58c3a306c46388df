#include "landmark/exit_decision.h"

#include "numerics/multilevel_logistic.h"
#include "srem/model/exit_rule.h"

namespace exitcast {
namespace {

VectorXd priorSds(const Design& hazard) {
  VectorXd sds(kDecisionTerms + hazard.columns());
  // Having met the rule can turn a rate near 0 into one near 1.
  sds.head(kDecisionTerms) << 100, 100, 5, 5, 2, 2, 2, 2, 1;
  for (Index column = 0; column < hazard.columns(); ++column) {
    const Eigen::ArrayXd values = hazard.distinct.col(column);
    const bool yesOrNo = (values == 0 || values == 1).all();
    sds[kDecisionTerms + column] =
        yesOrNo ? 1 : 1 / std::fmax(1e-6, std::sqrt((values - values.mean()).square().mean()));
  }
  return sds;
}

// Missing where the test cannot be placed.
double marginOf(const Cohort& cohort, int row, const VectorXd& scales) {
  double margin = kInfinity;
  for (Index condition = 0; condition < scales.size(); ++condition) {
    const double sum = weightedSum(&cohort.scoring.rule(condition, 0), &cohort.scores(row, 0), cohort.scores.cols());
    margin = std::fmin(margin, (sum - cohort.occasions.cut(row, condition)) * scales[condition]);
  }
  return margin;
}

// A rate that a few students have would tell, in a saved model, what became of them. It stays at its prior.
class RatesOfFew {
 public:
  void add(Index student, const DecisionTerms& terms) {
    for (int rate = kDecisionIntercepts; rate < kRates; ++rate) {
      if (terms[rate] == 0 || lastStudent_[rate] == student + 1) continue;
      lastStudent_[rate] = student + 1;
      ++students_[rate];
    }
  }

  void leaveOut(MultilevelCases& data) const {
    for (auto& term : data.terms) {
      const bool isRate = term.column >= kDecisionIntercepts && term.column < kRates;
      if (isRate && students_[term.column] < kFewestStudents) term.value = 0;
    }
  }

 private:
  static constexpr int kRates = kDecisionTerms - Standing::kSlopes;
  static constexpr int kFewestStudents = 10;
  // Counted from 1, so that 0 is nobody.
  std::array<Index, kRates> lastStudent_{};
  std::array<int, kRates> students_{};
};

// `followed` counts, by year, the cases that come after an earlier test, as every case that is forecast does.
MultilevelCases gatherDecisions(const Histories& histories, const GrowthCurves& curves, VectorXd& followed) {
  const Cohort& cohort = histories.cohort;
  const Design& hazard = cohort.occasions.hazard;
  const VectorXd scales = conditionScales(curves, cohort.scoring.rule);
  const bool hasRule = scales.size() > 0;
  MultilevelCases data{.terms = {},
                       .cases = {},
                       .years = histories.years(),
                       .clusters = cohort.schools,
                       .priorSds = priorSds(hazard),
                       .intercepts = kDecisionIntercepts,
                       // A better test, now or before, never makes exit less likely.
                       .nonNegative = {2, 3, 5, 6, 7, 8}};
  const auto addTerm = [&](Index column, double value) {
    if (value != 0) data.terms.push_back({.column = static_cast<int>(column), .value = static_cast<float>(value)});
  };
  RatesOfFew ratesOfFew;
  Replay replay(histories, curves);
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    replay.start(student);
    for (int row = rows.begin; row < rows.end; ++row) {
      replay.predict(row);
      Standing standing{.meetsRule = replay.meetsRule() == 1,
                        .metBefore = replay.state().metBefore,
                        .isFirstTest = row == rows.begin};
      replay.update();
      if (cohort.exited[row] == kUnknownOutcome || hazard.row[row] == Design::kNoRow ||
          (hasRule ? isMissing(replay.meetsRule()) : cohort.scores.row(row).hasNaN())) {
        continue;
      }
      standing.level = meanLevel(curves, replay.state(), cohort.occasions.time[row]);
      standing.linked = linkedLogOdds(curves, replay.state(), cohort.school[student]);
      standing.margin =
          hasRule ? marginOf(cohort, row, scales) : standing.level + replay.state().surprise.dot(curves.shares);
      const DecisionTerms terms = standing.terms();
      ratesOfFew.add(student, terms);
      for (Index term = 0; term < kDecisionTerms; ++term) addTerm(term, terms[term]);
      for (Index term = 0; term < hazard.columns(); ++term)
        addTerm(kDecisionTerms + term, hazard.distinct(hazard.row[row], term));
      if (row > rows.begin) ++followed[histories.year[row]];
      data.cases.push_back({.termsEnd = static_cast<int>(data.terms.size()),
                            .year = histories.year[row],
                            .cluster = histories.school[std::max(rows.begin, row - 1)],
                            .event = cohort.exited[row] == 1});
    }
  }
  ratesOfFew.leaveOut(data);
  return data;
}

// Practice drifts as well as varies, so a year counts for less the longer ago it was.
double comingYearEffect(const VectorXd& cases, const VectorXd& yearEffects) {
  constexpr double kYearlyDiscount = 0.7;
  constexpr double kHalfTrustedCases = 50;
  double sum = 0;
  double weights = 0;
  for (Index year = 0; year < cases.size(); ++year) {
    const double weight = cases[year] / (cases[year] + kHalfTrustedCases);
    sum = kYearlyDiscount * sum + weight * yearEffects[year];
    weights = kYearlyDiscount * weights + weight;
  }
  return weights > 0 ? sum / weights : 0;
}

}  // namespace

VectorXd conditionScales(const GrowthCurves& curves, const RowMatrix& rule) {
  return rule.lazyProduct(curves.units).cwiseInverse();
}

ExitDecision fitExitDecision(const Histories& histories, const GrowthCurves& curves, const Progress& progress) {
  VectorXd followed = VectorXd::Zero(histories.years());
  MultilevelFit fit = fitMultilevelLogistic(gatherDecisions(histories, curves, followed), progress);
  const double coming = comingYearEffect(followed, fit.yearEffects);
  fit.coefficients.head(kDecisionIntercepts).array() += coming;
  // The last school has no cases, so what is unsure of it is all that schools differ by.
  return {.coefficients = fit.coefficients,
          .covariance = fit.covariance,
          .schoolEffects = fit.clusterEffects,
          .schoolVariances = fit.clusterVariances,
          .yearVariance = fit.yearVariance,
          .schoolYearVariance = fit.clusterYearVariance,
          .drift = coming - followed.dot(fit.yearEffects) / std::fmax(1, followed.sum())};
}

}  // namespace exitcast
