#include "srem/predict/forecast.h"

#include <algorithm>
#include <optional>

#include "srem/predict/forecast_horizon.h"

namespace exitcast {
namespace {

double withOddsTimes(double chance, double oddsRatio) { return chance * oddsRatio / (1 - chance + chance * oddsRatio); }

double oddsOf(double chance) { return (chance + 1e-9) / (1 - chance + 1e-9); }

// With several scores, each draw uses the same few curves. Their error is nearly the same under every draw,
// so it is measured once, at the mean parameters and against many curves, and taken out of the odds.
class Refinement {
 public:
  Refinement(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests)
      : centre_{.model = posterior.model,
                .scoreCentre = posterior.scoreCentre,
                .parameters = posterior.parameters.rowwise().mean(),
                .schoolEffects = posterior.schoolEffects.rowwise().mean()},
        few_(cohort, centre_, requests, kFewCurves),
        many_(cohort, centre_, requests, kManyCurves) {}

  void select(Index request) {
    few_.select(request);
    many_.select(request);
    const SpringChances rough = few_.chancesUnder(0);
    const SpringChances exact = many_.chancesUnder(0);
    ratios_ = {.exit = exact.exit.unaryExpr(&oddsOf) / rough.exit.unaryExpr(&oddsOf),
               .meetsRule = exact.meetsRule.unaryExpr(&oddsOf) / rough.meetsRule.unaryExpr(&oddsOf)};
  }

  void apply(SpringChances& chances) const {
    chances.exit = chances.exit.binaryExpr(ratios_.exit, &withOddsTimes);
    chances.meetsRule = chances.meetsRule.binaryExpr(ratios_.meetsRule, &withOddsTimes);
  }

  NextTest nextTest() { return many_.nextTestUnder(0); }

 private:
  Posterior centre_;
  ForecastHorizon few_;
  ForecastHorizon many_;
  SpringChances ratios_;
};

// Chances by each spring, with a row per draw.
struct Cumulative {
  MatrixXd exit;
  MatrixXd shiftedExit;
  MatrixXd meetsRule;

  Cumulative(Index draws, Index years) : exit(draws, years), shiftedExit(draws, years), meetsRule(draws, years) {}

  void set(Index draw, const SpringChances& chances, const MatrixXd& oddsRatios) {
    Eigen::Array3d notYet = Eigen::Array3d::Ones();
    for (Index year = 0; year < exit.cols(); ++year) {
      const double shifted = withOddsTimes(chances.exit[year], year < oddsRatios.rows() ? oddsRatios(year, draw) : 1);
      notYet *= 1 - Eigen::Array3d(chances.exit[year], shifted, chances.meetsRule[year]);
      exit(draw, year) = 1 - notYet[0];
      shiftedExit(draw, year) = 1 - notYet[1];
      meetsRule(draw, year) = 1 - notYet[2];
    }
  }
};

VectorXd incrementIn(const MatrixXd& cumulative, Index year) {
  if (year == 0) return cumulative.col(0);
  return cumulative.col(year) - cumulative.col(year - 1);
}

// How many of each group's students something happens to, in each of the coming springs.
class GroupTotals {
 public:
  explicit GroupTotals(const Eigen::MatrixXi& groups)
      : groups_(groups), count_(groups.size() == 0 ? 0 : groups.maxCoeff() + 1), totals_(kPlanningSprings * count_) {}

  void add(Index request, Index year, double estimate, const VectorXd& chances) {
    for (Index way = 0; way < groups_.rows(); ++way) {
      Total& total = totals_[year * count_ + groups_(way, request)];
      if (total.students++ == 0) total.byDraw.setZero(chances.size(), 2);
      total.estimate += estimate;
      total.byDraw.col(0) += (chances.array() - estimate).cast<float>();
      total.byDraw.col(1) += (chances.array() * (1 - chances.array())).cast<float>();
    }
  }

  [[nodiscard]] std::vector<Range> ranges() const {
    std::vector<Range> result;
    result.reserve(totals_.size());
    for (const auto& [students, estimate, byDraw] : totals_) {
      const Range range =
          students > 0 ? mixtureRange(byDraw.col(0).cast<double>() + estimate, byDraw.col(1).cast<double>()) : Range{};
      result.push_back({.estimate = estimate,
                        .low = std::fmax(0, std::fmin(range.low, estimate)),
                        .high = std::fmin(students, std::fmax(range.high, estimate))});
    }
    return result;
  }

 private:
  struct Total {
    int students = 0;
    double estimate = 0;
    // The mean's distance from the estimate, and the variance. Floats, since a state has 100,000 groups.
    Eigen::ArrayX2f byDraw;
  };

  const Eigen::MatrixXi& groups_;
  Index count_;
  std::vector<Total> totals_;
};

}  // namespace

Forecast forecast(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests,
                  const ForecastOptions& options) {
  const bool refined = options.precise && cohort.scores.cols() > 1;
  ForecastHorizon horizon(cohort, posterior, requests, refined ? kFewCurves : kSomeCurves);
  require(
      options.groups.rows() == 0 || (options.groups.cols() == requests.size() && (options.groups.array() >= 0).all()),
      "each request needs its groups");
  require(options.yearShifts.size() == 0 || options.yearShifts.cols() == posterior.draws(),
          "each draw needs its year shifts");
  std::optional<Refinement> refinement;
  if (refined) refinement.emplace(cohort, posterior, requests);
  const MatrixXd oddsRatios = options.yearShifts.array().exp();

  Forecast result;
  result.exitBy.resize(requests.springs.size());
  result.meetsRuleBy.resize(requests.springs.size());
  result.expectedScores.setConstant(refined ? requests.size() : 0, cohort.scores.cols(), kMissing);
  result.conditionChances.setConstant(refined ? requests.size() : 0, cohort.scoring.rule.rows(), kMissing);
  GroupTotals exits(options.groups);
  GroupTotals remaining(options.groups);
  Index done = 0;
  for (const Index request : horizon.orderByPattern()) {
    if (++done % 256 == 0) options.progress(static_cast<double>(done) / static_cast<double>(requests.size()));
    const Rows springs = requests.springsOf(request);
    if (springs.end == springs.begin) continue;
    horizon.select(request);
    if (refinement) {
      refinement->select(request);
      const NextTest next = refinement->nextTest();
      result.expectedScores.row(request) = next.expectedScores;
      result.conditionChances.row(request) = next.conditionChances;
    }
    Cumulative by(posterior.draws(), springs.end - springs.begin);
    for (Index draw = 0; draw < posterior.draws(); ++draw) {
      SpringChances chances = horizon.chancesUnder(draw);
      if (refinement) refinement->apply(chances);
      by.set(draw, chances, oddsRatios);
    }
    for (Index year = 0; year < by.exit.cols(); ++year) {
      result.exitBy[springs.begin + year] = rangeAround(by.exit.col(year).mean(), by.shiftedExit.col(year));
      result.meetsRuleBy[springs.begin + year] = by.meetsRule.col(year).mean();
    }
    for (Index year = 0; year < std::min(by.exit.cols(), kPlanningSprings); ++year) {
      exits.add(request, year, incrementIn(by.exit, year).mean(), incrementIn(by.shiftedExit, year));
      remaining.add(request, year, 1 - by.exit.col(year).mean(), 1 - by.shiftedExit.col(year).array());
    }
  }
  result.groupExits = exits.ranges();
  result.groupRemaining = remaining.ranges();
  return result;
}

}  // namespace exitcast
