#include "landmark/coming_exits.h"

#include "numerics/tabulated.h"

namespace exitcast {
namespace {

constexpr int kMostConditions = 16;

}  // namespace

struct ComingExits::Prospect {
  // Per condition, in its units: how far its sum is above its cut, and how that rises with the draw.
  std::array<double, kMostConditions> margins;
  std::array<double, kMostConditions> rises;
  Index conditions = 0;
  double level = 0;
  double levelRise = 0;
  double linked = 0;
  double linkedRise = 0;
  // The draw from which the rule is met.
  double threshold = kInfinity;
  bool metBefore = false;

  [[nodiscard]] Standing at(double draw, bool meetsRule) const {
    double margin = kInfinity;
    for (Index condition = 0; condition < conditions; ++condition)
      margin = std::min(margin, margins[condition] + draw * rises[condition]);
    return {.meetsRule = meetsRule,
            .metBefore = metBefore,
            .margin = margin,
            .level = level + draw * levelRise,
            .linked = linked + draw * linkedRise};
  }
};

struct ComingExits::Totals {
  double firstMeetsRule = 0;
  // The hazard's derivative in the draw's mean.
  double byDraw = 0;
  // By meeting the rule now and before: its derivative in the log odds, and that times each slope's term.
  struct Rate {
    double byLogOdds = 0;
    double margin = 0;
    double level = 0;
    double linked = 0;
  };
  std::array<std::array<Rate, 2>, 2> rates{};
};

ComingExits::ComingExits(const Histories& histories, const CombinedModel& model, const Occasions& springs)
    : histories_(histories),
      model_(model),
      springs_(springs),
      scores_(histories, model, springs),
      conditionScales_(conditionScales(scores_.curves(), histories.cohort.scoring.rule)),
      logistic_(20, 32, logistic),
      normalCdf_(tabulatedNormalCdf()),
      normalQuantile_(tabulatedNormalQuantile()) {
  require(conditionScales_.size() <= kMostConditions && !springs.cut.hasNaN(), "each spring needs its cuts");
  if (!model.decision) return;
  require(allWithin(springs.hazard.row, 0, springs.hazard.distinct.rows()), "each spring needs a hazard row");
  offsets_ = springs.hazard.distinct.lazyProduct(model.decision->coefficients.tail(springs.hazard.columns()));
}

void ComingExits::start(Index student, Rows history) {
  require(history.end > history.begin, "a forecast needs a test to start from");
  student_ = student;
  history_ = history;
  ahead_ = -1;
  scores_.start(student, history);
  classified_.setConstant(scores_.futures(), 1 / static_cast<double>(scores_.futures()));
  shortOfRule_ = classified_;
}

void ComingExits::predict(int spring) {
  spring_ = spring;
  scores_.predict(spring, ++ahead_);
  const GrowthCurves& curves = scores_.curves();
  levelGain_.resize(curves.scores());
  linkedGain_.resize(curves.scores());
  for (Index score = 0; score < curves.scores(); ++score) {
    StudentState moved = scores_.state(0);
    moved.effects.setZero();
    scores_.filter().update(moved, ScoreVector::Unit(curves.scores(), score));
    levelGain_[score] = meanLevel(curves, moved, scores_.filter().time());
    linkedGain_[score] = curves.link.dot(moved.effects);
  }
  if (!model_.decision) return;
  const ExitDecision& decision = *model_.decision;
  const int school = histories_.school[history_.end - 1];
  const double offset = offsets_[springs_.hazard.row[spring]] + decision.schoolEffects[school];
  attenuation_ =
      logisticAttenuation(decision.yearVariance + decision.schoolYearVariance + decision.schoolVariances[school]);
  for (const bool meetsRule : {false, true}) {
    for (const bool before : {false, true}) {
      logOdds_[meetsRule ? 1 : 0][before ? 1 : 0] =
          offset +
          sumOfProducts(Standing{.meetsRule = meetsRule, .metBefore = before}.terms(), decision.coefficients.data());
    }
  }
}

[[gnu::always_inline]] inline ComingExits::Prospect ComingExits::prospectOf(Index future,
                                                                            const ComingScores::Test& test) const {
  const GrowthCurves& curves = scores_.curves();
  const StudentState& state = scores_.state(future);
  const RowMatrix& rule = histories_.cohort.scoring.rule;
  const double time = scores_.filter().time();
  Prospect prospect;
  prospect.margins[0] = prospect.rises[0] = 0;
  prospect.metBefore = state.metBefore;
  prospect.conditions = std::max<Index>(1, rule.rows());
  prospect.level = meanLevel(curves, state, time);
  prospect.linked = linkedLogOdds(curves, state, histories_.cohort.school[student_]);
  for (Index score = 0; score < curves.scores(); ++score) {
    const double aboveAverage = test.scores[score] - scores_.average()[score];
    const double innovation = aboveAverage - state.deviation(score, time);
    prospect.linked += linkedGain_[score] * innovation;
    prospect.linkedRise += linkedGain_[score] * test.rise[score];
    prospect.level += levelGain_[score] * innovation;
    prospect.levelRise += levelGain_[score] * test.rise[score];
    if (rule.rows() > 0) continue;
    const double share = curves.shares[score];
    prospect.margins[0] += share * aboveAverage;
    prospect.rises[0] += share * test.rise[score];
  }
  if (rule.rows() > 0) prospect.threshold = -kInfinity;
  for (Index condition = 0; condition < rule.rows(); ++condition) {
    double margin = -springs_.cut(spring_, condition);
    double rise = 0;
    for (Index score = 0; score < curves.scores(); ++score) {
      margin += rule(condition, score) * test.scores[score];
      rise += rule(condition, score) * test.rise[score];
    }
    margin *= conditionScales_[condition];
    rise = std::max(1e-9, rise * conditionScales_[condition]);
    prospect.margins[condition] = margin;
    prospect.rises[condition] = rise;
    prospect.threshold = std::max(prospect.threshold, -margin / rise);
  }
  return prospect;
}

[[gnu::always_inline]] inline double ComingExits::exitChance(const Standing& standing) const {
  if (!model_.decision) return standing.meetsRule ? 1 : 0;
  const double* slopes = &model_.decision->coefficients[kDecisionTerms - Standing::kSlopes];
  return logistic_(attenuation_ * (logOdds_[standing.meetsRule ? 1 : 0][standing.metBefore ? 1 : 0] +
                                   sumOfProducts(standing.slopeTerms(), slopes)));
}

// The draw is taken on the side of the threshold where a student who stays is likely to be, and weighted to make up
// for that. Where exit follows the rule this is the simulator of Geweke, Hajivassiliou and Keane.
void ComingExits::follow(Index future, Totals& totals) {
  const ComingScores::Test test = scores_.testIn(future);
  const Prospect prospect = prospectOf(future, test);
  const double weight = classified_[future];
  const double below = std::clamp(normalCdf_(prospect.threshold), 0.0, 1.0);
  const std::array sides{below, 1 - below};
  // Near the mean of the draw on each side.
  const double limit = std::clamp(prospect.threshold, -6.0, 6.0);
  const double reach = std::sqrt(0.25 * limit * limit + 0.64);
  const std::array typical{0.5 * limit - reach, 0.5 * limit + reach};
  std::array<double, 2> stays{};
  for (int side = 0; side < 2; ++side) {
    if (sides[side] < 1e-9) continue;
    const Standing standing = prospect.at(typical[side], side == 1);
    const double chance = exitChance(standing);
    stays[side] = sides[side] * (1 - chance);
    const double slope = weight * stays[side] * chance * attenuation_;
    Totals::Rate& rate = totals.rates[side][standing.metBefore ? 1 : 0];
    rate.byLogOdds += slope;
    rate.margin += slope * std::min(standing.margin, 3.0);
    rate.level += slope * standing.level;
    rate.linked += slope * standing.linked;
  }
  const auto quantileAt = [&](double chance) { return normalQuantile_(2 * chance - 1); };
  const double place = scores_.uniformOf(future) * (stays[0] + stays[1]);
  const int side = place > stays[0] ? 1 : 0;
  const double stayed = std::max(stays[side], 1e-300);
  const double draw = quantileAt(side == 0 ? below * place / stayed : below + sides[1] * (place - stays[0]) / stayed);
  const double importance = sides[side] * (stays[0] + stays[1]) / stayed;
  classified_[future] *= importance * (1 - exitChance(prospect.at(draw, side == 1)));
  // Stein's identity.
  totals.byDraw += weight * quantileAt(scores_.uniformOf(future)) - classified_[future] * draw;
  totals.firstMeetsRule += shortOfRule_[future] * sides[1];
  shortOfRule_[future] *= side == 0 ? importance : 0;
  scores_.update(future, test, draw, side == 1);
}

// In the order of `Loadings`, of the weight that exits.
Eigen::Array4d ComingExits::decisionVariances(const Totals& totals) const {
  if (!model_.decision) return Eigen::Array4d::Zero();
  const ExitDecision& decision = *model_.decision;
  VectorXd gradient = VectorXd::Zero(decision.coefficients.size());
  double byLogOdds = 0;
  for (const bool meetsRule : {false, true}) {
    for (const bool before : {false, true}) {
      const auto [slope, margin, level, linked] = totals.rates[meetsRule ? 1 : 0][before ? 1 : 0];
      if (!(slope > 0)) continue;
      const Standing typical{.meetsRule = meetsRule,
                             .metBefore = before,
                             .margin = margin / slope,
                             .level = level / slope,
                             .linked = linked / slope};
      gradient.head<kDecisionTerms>() += slope * Eigen::Vector<double, kDecisionTerms>(typical.terms().data());
      byLogOdds += slope;
    }
  }
  gradient.tail(springs_.hazard.columns()) = byLogOdds * springs_.hazard.distinct.row(springs_.hazard.row[spring_]);
  const double square = byLogOdds * byLogOdds;
  return {square * decision.yearVariance, square * decision.schoolYearVariance,
          square * decision.schoolVariances[histories_.school[history_.end - 1]],
          gradient.dot(decision.covariance.lazyProduct(gradient))};
}

ComingSpring ComingExits::decide() {
  const double before = classified_.sum();
  Totals totals;
  for (Index future = 0; future < scores_.futures(); ++future) follow(future, totals);
  ComingSpring result{.hazard = 1};
  if (conditionScales_.size() > 0) result.firstMeetsRule = totals.firstMeetsRule;
  if (before > 1e-12) {
    result.hazard = std::clamp(1 - classified_.sum() / before, 0.0, 1.0);
    const auto [year, grade, school] = model_.transition.shares;
    result.loadings =
        (totals.byDraw * totals.byDraw * Loadings(year, school, 0, grade) + decisionVariances(totals)).max(0).sqrt() /
        before;
  }
  scores_.updateCovariance();
  return result;
}

}  // namespace exitcast
