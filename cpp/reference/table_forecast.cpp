#include "reference/table_forecast.h"

#include <array>

#include "numerics/lattice.h"
#include "numerics/tabulated.h"
#include "reference/exit_rates.h"

namespace exitcast {
namespace {

// A student's coming scores, as the points of a fixed lattice. Each score is drawn given the last two.
class Futures {
 public:
  static constexpr int kCount = 47;

  Futures(const ScoreHistories& histories, const TableModel& model, const TableRequests& requests)
      : histories_(histories), model_(model), requests_(requests), uniforms_(latticePoints(kCount, kMostSteps)) {}

  // From the request's last test that has a score.
  void start(Index request) {
    const Index student = requests_.student[request];
    int row = requests_.historyEnd[request] - 1;
    school_ = histories_.school[row];
    while (row > histories_.firstRow[student] && isMissing(histories_.score[row])) --row;
    require(std::isfinite(histories_.score[row]), "a forecast needs a score to start from");
    last_.fill(histories_.score[row]);
    before_.fill(histories_.scoreBefore(student, row));
    error_ = histories_.error.size() > 0 ? histories_.error[row] : kMissing;
    grade_ = histories_.grade[row];
    clock_ = histories_.clock[row];
    step_ = 0;
  }

  // Grows through any untested years before the spring, and works out each future's test in it.
  void predict(int spring) {
    const int grade = requests_.grade[spring];
    for (int untested = std::min(kMostSteps, requests_.clock[spring] - clock_ - 1); untested > 0; --untested) {
      predictNext();
      drawFreely(std::min(grade, grade_ + 1));
    }
    predictNext();
    clock_ = requests_.clock[spring];
  }

  [[nodiscard]] const Moments& testOf(int future) const { return tests_[future]; }
  [[nodiscard]] double uniformOf(int future) const { return uniforms_(future, step_ % kMostSteps); }

  // The future's test falls at this quantile. Call `moveTo` once every future has one.
  void draw(int future, double quantile) {
    before_[future] = last_[future];
    last_[future] = tests_[future].mean + tests_[future].sd * tabulatedNormalQuantile()(2 * quantile - 1);
  }
  void moveTo(int grade) {
    grade_ = grade;
    ++step_;
  }
  void drawFreely(int grade) {
    for (int future = 0; future < kCount; ++future) draw(future, uniformOf(future));
    moveTo(grade);
  }

  // Of the test, over all futures.
  [[nodiscard]] Moments moments() const {
    double sum = 0;
    double squares = 0;
    for (const auto [mean, sd] : tests_) {
      sum += mean / kCount;
      squares += (mean * mean + sd * sd) / kCount;
    }
    return {.mean = sum, .sd = std::sqrt(squares - sum * sum)};
  }

 private:
  static constexpr int kMostSteps = 12;

  void predictNext() {
    for (int future = 0; future < kCount; ++future) {
      // Until the first draw all futures are alike.
      if (step_ == 0 && future > 0) {
        tests_[future] = tests_[0];
        continue;
      }
      const NextScore next = model_.table.after(grade_, last_[future], before_[future]);
      tests_[future] = {.mean = next.mean + next.sd * model_.adjustment.shift(grade_, school_, next.level),
                        .sd = next.sd * model_.adjustment.scatters[grade_]};
      if (step_ == 0 && error_ > 0) {
        const auto meanAfter = [&](double last) { return model_.table.after(grade_, last, before_[0]).mean; };
        tests_[0].sd = std::hypot(tests_[0].sd, (meanAfter(last_[0] + error_) - meanAfter(last_[0] - error_)) / 2);
      }
      requireNumerically(std::isfinite(tests_[future].mean), "the model gives no score");
    }
  }

  const ScoreHistories& histories_;
  const TableModel& model_;
  const TableRequests& requests_;
  MatrixXd uniforms_;
  std::array<double, kCount> last_{};
  std::array<double, kCount> before_{};
  std::array<Moments, kCount> tests_{};
  // Of the score that the futures start from.
  double error_ = kMissing;
  int grade_ = 0;
  int school_ = 0;
  int clock_ = 0;
  int step_ = 0;
};

// The chance that the further score reaches its cut, given that the overall does. `needed` is that cut less the gap.
double furtherChance(const Moments& test, double threshold, double needed, double gapSd) {
  const double limit = std::clamp(threshold, -6.0, 4.0);
  const double mean = normalDensity(limit) / tabulatedNormalCdf()(-limit);
  const double variance = std::fmax(0, 1 - mean * (mean - limit));
  return tabulatedNormalCdf()((test.mean + test.sd * mean - needed) /
                              std::sqrt(gapSd * gapSd + test.sd * test.sd * variance));
}

// Follows the futures through each spring's exits. Each score is drawn from among those of the students who stay,
// and the future keeps their share as its weight: the simulator of Geweke, Hajivassiliou and Keane.
class Exits {
 public:
  Exits(Futures& futures, const TableModel& model, const TableRequests& requests)
      : futures_(futures), model_(model), requests_(requests) {}

  // Without `rates`, meeting the rule is exit.
  void start(const RowMatrix* rates, bool metBefore, Moments gap) {
    rates_ = rates;
    gap_ = gap;
    metBefore_.fill(metBefore);
    weights_.setConstant(1.0 / Futures::kCount);
  }

  // The chance of exit by this spring, for which the futures must have predicted.
  double decide(int spring) {
    for (int future = 0; future < Futures::kCount; ++future) follow(future, spring);
    futures_.moveTo(requests_.grade[spring]);
    return std::clamp(1 - weights_.sum(), 0.0, 1.0);
  }

 private:
  // The tests between two quantiles that share an outcome, and the weight of those who then stay.
  struct Zone {
    double from;
    double to;
    double stays;
    bool meetsRule;
  };

  void follow(int future, int spring) {
    const Moments& test = futures_.testOf(future);
    const int grade = requests_.grade[spring];
    const double threshold = (requests_.cuts(spring, 0) - test.mean) / test.sd;
    const double below = std::clamp(tabulatedNormalCdf()(threshold), 0.0, 1.0);
    const double farBelow = rates_ == nullptr ? 0 : std::clamp(tabulatedNormalCdf()(threshold - 1), 0.0, below);
    double further = 1;
    if (model_.further) {
      const double needed = requests_.cuts(spring, 1) - model_.further->meanGaps[grade] - gap_.mean;
      further = std::clamp(furtherChance(test, threshold, needed, gap_.sd), 0.0, 1.0);
    }
    const auto zoneOf = [&](double from, double to, double share, bool meetsRule, bool isNear) {
      const auto outcome = static_cast<Index>(outcomeOf(meetsRule, isNear, metBefore_[future]));
      const double rate = rates_ != nullptr ? (*rates_)(outcome, grade) : static_cast<double>(meetsRule);
      return Zone{.from = from, .to = to, .stays = (to - from) * share * (1 - rate), .meetsRule = meetsRule};
    };
    const std::array zones{zoneOf(0, farBelow, 1, false, false), zoneOf(farBelow, below, 1, false, true),
                           zoneOf(below, 1, 1 - further, false, true), zoneOf(below, 1, further, true, true)};
    const double stays = zones[0].stays + zones[1].stays + zones[2].stays + zones[3].stays;
    double place = futures_.uniformOf(future) * stays;
    size_t at = 0;
    while (at + 1 < zones.size() && place >= zones[at].stays) place -= zones[at++].stays;
    const Zone& zone = zones[at];
    futures_.draw(future, zone.from + (zone.to - zone.from) * std::fmin(1, place / std::fmax(1e-300, zone.stays)));
    metBefore_[future] = metBefore_[future] || zone.meetsRule;
    weights_[future] *= stays;
  }

  Futures& futures_;
  const TableModel& model_;
  const TableRequests& requests_;
  const RowMatrix* rates_ = nullptr;
  Moments gap_;
  std::array<bool, Futures::kCount> metBefore_{};
  Eigen::Array<double, Futures::kCount, 1> weights_;
};

void check(const ScoreHistories& histories, const TableModel& model, const TableRequests& requests) {
  histories.check();
  model.table.check();
  model.adjustment.check();
  require(allWithin(histories.school, 0, model.adjustment.schools.size()), "each school needs its adjustment");
  const Index count = requests.student.size();
  const Index springs = requests.grade.size();
  checkRuns(requests.firstSpring, count, springs);
  require(requests.historyEnd.size() == count && requests.clock.size() == springs &&
              allWithin(requests.student, 0, histories.students()) && allWithin(requests.grade, 0, kGrades),
          "each request needs a student, and each spring a grade and a year");
  for (Index request = 0; request < count; ++request) {
    const int student = requests.student[request];
    require(requests.historyEnd[request] > histories.firstRow[student] &&
                requests.historyEnd[request] <= histories.firstRow[student + 1],
            "a history is some of its student's tests");
  }
}

void describeNextTest(Moments test, const TableModel& model, Moments gap, const TableRequests& requests, Index request,
                      TableForecast& result) {
  const int spring = requests.firstSpring[request];
  for (Index score = 0; score < requests.cuts.cols(); ++score) {
    if (model.further && score > 0)
      test = {.mean = test.mean + model.further->meanGaps[requests.grade[spring]] + gap.mean,
              .sd = std::hypot(test.sd, gap.sd)};
    result.expectedScores(request, score) = test.mean;
    result.scoreSds(request, score) = test.sd;
    result.conditionChances(request, score) = normalCdf((test.mean - requests.cuts(spring, score)) / test.sd);
  }
}

}  // namespace

TableForecast forecastFromTable(const ScoreHistories& histories, const VectorXd& further, const VectorXd& metRule,
                                const TableModel& model, const TableRequests& requests) {
  check(histories, model, requests);
  if (model.further) model.further->check();
  const Index rows = histories.score.size();
  const Index springs = requests.grade.size();
  require(metRule.size() == rows && (!model.further || further.size() == rows), "each row needs its results");
  require(requests.cuts.rows() == springs && requests.cuts.cols() == (model.further ? 2 : 1) && !requests.cuts.hasNaN(),
          "each spring needs its cuts");
  require(!model.exitRates || (model.exitRates->rows() == kOutcomes && model.exitRates->cols() == kGrades),
          "each outcome and grade needs its rate of exit");

  const RowMatrix missing = RowMatrix::Constant(requests.student.size(), requests.cuts.cols(), kMissing);
  TableForecast result{.chances = {.exitBy = VectorXd(springs), .meetsRuleBy = VectorXd(springs)},
                       .expectedScores = missing,
                       .scoreSds = missing,
                       .conditionChances = missing};
  Futures futures(histories, model, requests);
  Exits exits(futures, model, requests);
  for (Index request = 0; request < requests.student.size(); ++request) {
    const int first = requests.firstSpring[request];
    const int end = requests.firstSpring[request + 1];
    if (end == first) continue;
    const int firstRow = histories.firstRow[requests.student[request]];
    const int endRow = requests.historyEnd[request];
    const Moments gap = model.further ? model.further->comingGap(histories, further, firstRow, endRow) : Moments{};
    const auto follow = [&](const RowMatrix* rates, VectorXd& chances) {
      futures.start(request);
      exits.start(rates, (metRule.segment(firstRow, endRow - firstRow).array() == 1).any(), gap);
      for (int spring = first; spring < end; ++spring) {
        futures.predict(spring);
        if (spring == first) describeNextTest(futures.moments(), model, gap, requests, request, result);
        chances[spring] = exits.decide(spring);
      }
    };
    follow(nullptr, result.chances.meetsRuleBy);
    if (model.exitRates) follow(&*model.exitRates, result.chances.exitBy);
  }
  if (!model.exitRates) result.chances.exitBy = result.chances.meetsRuleBy;
  return result;
}

std::vector<Range> traceFromTable(const ScoreHistories& histories, const TableModel& model,
                                  const TableRequests& requests) {
  check(histories, model, requests);
  std::vector<Range> ranges;
  Futures futures(histories, model, requests);
  for (Index request = 0; request < requests.student.size(); ++request) {
    if (requests.firstSpring[request + 1] > requests.firstSpring[request]) futures.start(request);
    for (int spring = requests.firstSpring[request]; spring < requests.firstSpring[request + 1]; ++spring) {
      futures.predict(spring);
      const auto [mean, sd] = futures.moments();
      const double reach = -normalQuantile(kRangeTail) * sd;
      ranges.push_back({.estimate = mean, .low = mean - reach, .high = mean + reach});
      futures.drawFreely(requests.grade[spring]);
    }
  }
  return ranges;
}

}  // namespace exitcast
