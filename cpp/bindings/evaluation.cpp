#include "bindings/calls.h"
#include "evaluation/leave_one_out.h"
#include "evaluation/roc.h"
#include "evaluation/survival.h"
#include "evaluation/track_record.h"
#include "evaluation/year_variation.h"
#include "landmark/baseline.h"
#include "numerics/intervals.h"

namespace exitcast::js {
namespace {

struct DiscriminateInput {
  VectorXd chances;
  VectorXi outcomes;
};

Discrimination discrimination(const DiscriminateInput& input) { return discriminate(input.chances, input.outcomes); }

template <class Input>
CheckedForecasts checkedForecastsIn(const Input& input) {
  return {.chances = input.chances,
          .followUp = {.periods = input.periods, .events = input.events},
          .person = input.person,
          .horizon = input.horizon};
}

struct TrackRecordInput {
  VectorXd chances;
  VectorXi periods;
  VectorXi events;
  VectorXi person;
  int horizon = 0;
  VectorXd baseline;
  std::uint64_t seed = 0;
};

TrackRecord record(const TrackRecordInput& input) {
  return trackRecord(checkedForecastsIn(input), input.baseline, input.seed);
}

struct RecordByGroupInput {
  VectorXd chances;
  VectorXi periods;
  VectorXi events;
  VectorXi person;
  int horizon = 0;
  VectorXi group;
  Index groups = 0;
};

std::vector<GroupRecord> groupRecords(const RecordByGroupInput& input) {
  return recordByGroup(checkedForecastsIn(input), input.group, input.groups);
}

struct BaselineTraining {
  VectorXd score;
  Eigen::MatrixXi groups;
  VectorXi periods;
  VectorXi events;
};

struct BaselineInput {
  BaselineTraining training;
  LastScores targets;
};

RowMatrix baseline(const BaselineInput& input) {
  const BaselineTraining& past = input.training;
  return lastScoreBaseline({.score = past.score, .groups = past.groups},
                           {.periods = past.periods, .events = past.events}, input.targets);
}

struct KaplanMeierInput {
  VectorXi periods;
  VectorXi events;
  // Asks for 90% intervals in place of 80% ranges.
  std::optional<bool> asInterval;
  std::optional<VectorXi> unseen;
};

SurvivalCurve survival(const KaplanMeierInput& input) {
  return kaplanMeier(input.periods, input.events, input.asInterval.value_or(false) ? kIntervalTail : kRangeTail,
                     input.unseen.value_or(VectorXi()));
}

struct TotalDifferenceInput {
  VectorXd terms;
  VectorXd less;
};

Total totalDifference(const TotalDifferenceInput& input) {
  require(input.terms.size() == input.less.size(), "both totals must be over the same units");
  return totalOf(input.terms - input.less);
}

struct MeansByGroupInput {
  VectorXd values;
  VectorXi group;
  Index groups = 0;
};

std::vector<Range> groupMeans(const MeansByGroupInput& input) {
  return meansByGroup(input.values, input.group, input.groups);
}

struct QuantilesByGroupInput {
  VectorXd values;
  VectorXi group;
  Index groups = 0;
  VectorXd probabilities;
};

RowMatrix quantiles(const QuantilesByGroupInput& input) {
  return quantilesByGroup(input.values, input.group, input.groups, input.probabilities);
}

struct YearVariationInput {
  VectorXd chances;
  VectorXi outcomes;
  VectorXi year;
  Index yearsAhead = 0;
  Index draws = 0;
  std::uint64_t seed = 0;
};

struct YearVariation {
  VectorXd past;
  MatrixXd shifts;
};

YearVariation yearVariation(const YearVariationInput& input) {
  const VectorXd past = pastYearShifts({.chances = input.chances, .outcomes = input.outcomes, .year = input.year});
  return {.past = past, .shifts = drawYearShifts(past, input.yearsAhead, input.draws, input.seed)};
}

}  // namespace

EMSCRIPTEN_BINDINGS(evaluation) {
  expose("discriminate", &discrimination);
  expose("trackRecord", &record);
  expose("recordByGroup", &groupRecords);
  expose("lastScoreBaseline", &baseline);
  expose("kaplanMeier", &survival);
  expose("totalDifference", &totalDifference);
  expose("meansByGroup", &groupMeans);
  expose("quantilesByGroup", &quantiles);
  expose("yearVariation", &yearVariation);
}

}  // namespace exitcast::js
