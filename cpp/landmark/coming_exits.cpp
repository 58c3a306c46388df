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

  // For two draws at once.
  [[nodiscard]] Pair marginsAt(Pair draws) const {
    Pair margin = Pair{} + kInfinity;
    for (Index condition = 0; condition < conditions; ++condition) {
      const Pair own = margins[condition] + draws * rises[condition];
      margin = own < margin ? own : margin;
    }
    return margin;
  }
  [[nodiscard]] Pair levelsAt(Pair draws) const { return level + draws * levelRise; }
  [[nodiscard]] Pair linkedAt(Pair draws) const { return linked + draws * linkedRise; }
};

// Each pair has the side below the threshold, and then the side above. Working out both takes less time than a
// processor loses by guessing which is wanted.
struct ComingExits::Sides {
  ComingScores::Test test;
  Prospect prospect;
  // The chance of each side, and that of falling there and not exiting.
  Pair chances;
  Pair stays;
  // Near the mean of the draw on each side: the chance of exit, and what the decision goes by.
  Pair exits;
  Pair margins;
  Pair levels;
  Pair linked;
};

struct ComingExits::Totals {
  double firstMeetsRule = 0;
  // The hazard's derivative in the draw's mean.
  double byDraw = 0;
  // By having met the rule before, and then by side: its derivative in the log odds, and that times each slope's term.
  struct Rates {
    Pair byLogOdds{};
    Pair margin{};
    Pair level{};
    Pair linked{};
  };
  std::array<Rates, 2> rates{};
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
      logOdds_[before ? 1 : 0][meetsRule ? 1 : 0] =
          offset +
          sumOfProducts(Standing{.meetsRule = meetsRule, .metBefore = before}.terms(), decision.coefficients.data());
    }
  }
}

[[gnu::always_inline]] inline void ComingExits::findProspect(Index future, const ComingScores::Test& test,
                                                             Prospect& prospect) const {
  const GrowthCurves& curves = scores_.curves();
  const StudentState& state = scores_.state(future);
  const RowMatrix& rule = histories_.cohort.scoring.rule;
  const double time = scores_.filter().time();
  prospect.margins[0] = prospect.rises[0] = prospect.levelRise = prospect.linkedRise = 0;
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
  prospect.threshold = rule.rows() > 0 ? -kInfinity : kInfinity;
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
}

// The first draw misses the rule, and the second meets it.
[[gnu::always_inline]] inline Pair ComingExits::exitChances(const Prospect& prospect, Pair draws) const {
  if (!model_.decision) return Pair{0, 1};
  const double* slopes = &model_.decision->coefficients[kDecisionTerms - Standing::kSlopes];
  const auto terms = slopeTermsOf(prospect.marginsAt(draws), prospect.levelsAt(draws), prospect.linkedAt(draws));
  return logistic_(attenuation_ * (logOdds_[prospect.metBefore ? 1 : 0] + sumOfProducts(terms, slopes)));
}

[[gnu::always_inline]] inline void ComingExits::findSides(Index future, Sides& sides) const {
  sides.test = scores_.testIn(future);
  findProspect(future, sides.test, sides.prospect);
  const Prospect& prospect = sides.prospect;
  const Pair threshold{prospect.threshold, prospect.threshold};
  const double below = clamped(normalCdf_(threshold), 0, 1)[0];
  sides.chances = Pair{below, 1 - below};
  const double limit = clamped(threshold, -6, 6)[0];
  const double reach = std::sqrt(0.25 * limit * limit + 0.64);
  const Pair typical{0.5 * limit - reach, 0.5 * limit + reach};
  const auto ifPossible = [&](Pair values) { return sides.chances < 1e-9 ? Pair{} : values; };
  sides.exits = exitChances(prospect, typical);
  sides.stays = ifPossible(sides.chances * (1 - sides.exits));
  sides.margins = ifPossible(clamped(prospect.marginsAt(typical), -kInfinity, 3));
  sides.levels = prospect.levelsAt(typical);
  sides.linked = prospect.linkedAt(typical);
}

// The draw is taken on the side of the threshold where a student who stays is likely to be, and weighted to make up
// for that. Where exit follows the rule this is the simulator of Geweke, Hajivassiliou and Keane.
[[gnu::always_inline]] inline void ComingExits::follow(Index future, const Sides& sides, Totals& totals) {
  const auto& [test, prospect, chances, stays, exits, margins, levels, linked] = sides;
  const double weight = classified_[future];
  const Pair slopes = weight * stays * exits * attenuation_;
  Totals::Rates& rates = totals.rates[prospect.metBefore ? 1 : 0];
  rates.byLogOdds += slopes;
  rates.margin += slopes * margins;
  rates.level += slopes * levels;
  rates.linked += slopes * linked;

  const double place = scores_.uniformOf(future) * (stays[0] + stays[1]);
  const Pair stayed = clamped(stays, 1e-300, kInfinity);
  const Pair draws = normalQuantile_(2 * (Pair{0, chances[0]} + chances * Pair{place, place - stays[0]} / stayed) - 1);
  const Pair importances = chances * (stays[0] + stays[1]) / stayed;
  const Pair kept = importances * (1 - exitChances(prospect, draws));
  const int side = place > stays[0] ? 1 : 0;
  classified_[future] *= kept[side];
  // Stein's identity.
  totals.byDraw += weight * normalQuantile_(2 * scores_.uniformOf(future) - 1) - classified_[future] * draws[side];
  totals.firstMeetsRule += shortOfRule_[future] * chances[1];
  shortOfRule_[future] *= Pair{importances[0], 0}[side];
  scores_.update(future, test, draws[side], side == 1);
}

// In the order of `Loadings`, of the weight that exits.
Eigen::Array4d ComingExits::decisionVariances(const Totals& totals) const {
  if (!model_.decision) return Eigen::Array4d::Zero();
  const ExitDecision& decision = *model_.decision;
  VectorXd gradient = VectorXd::Zero(decision.coefficients.size());
  double byLogOdds = 0;
  for (const bool meetsRule : {false, true}) {
    for (const bool before : {false, true}) {
      const auto& [slopes, margin, level, linked] = totals.rates[before ? 1 : 0];
      const int side = meetsRule ? 1 : 0;
      const double slope = slopes[side];
      if (!(slope > 0)) continue;
      const Standing typical{.meetsRule = meetsRule,
                             .metBefore = before,
                             .margin = margin[side] / slope,
                             .level = level[side] / slope,
                             .linked = linked[side] / slope};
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
  // Until their first draw, the futures of one score are all alike.
  const bool areAlike = ahead_ == 0 && scores_.curves().scores() == 1;
  Sides sides;
  for (Index future = 0; future < scores_.futures(); ++future) {
    if (future == 0 || !areAlike) findSides(future, sides);
    follow(future, sides, totals);
  }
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
