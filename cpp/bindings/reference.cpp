#include "bindings/calls.h"
#include "reference/exit_rates.h"
#include "reference/table_forecast.h"

namespace exitcast::js {
namespace {

struct PastScoresInput {
  ScoreHistories histories;
  GrowthTable table;
};

ExpectedScores expectPast(const PastScoresInput& input) { return expectPastScores(input.histories, input.table); }

struct WeighInput {
  PastGrowth past;
  Adjustment adjustment;
  VectorXd own;
};

double weigh(const WeighInput& input) { return weighOwnForecaster(input.past, input.adjustment, input.own); }

struct FurtherScoreInput {
  ScoreHistories histories;
  VectorXd further;
  int smallestGroup = 1;
};

FurtherScore fitFurther(const FurtherScoreInput& input) {
  return fitFurtherScore(input.histories, input.further, input.smallestGroup);
}

struct TableForecastInput {
  ScoreHistories histories;
  VectorXd further;
  VectorXd metRule;
  TableModel model;
  TableRequests requests;
};

TableForecast forecastByTable(const TableForecastInput& input) {
  return forecastFromTable(input.histories, input.further, input.metRule, input.model, input.requests);
}

struct TableTraceInput {
  ScoreHistories histories;
  TableModel model;
  TableRequests requests;
};

std::vector<Range> traceByTable(const TableTraceInput& input) {
  return traceFromTable(input.histories, input.model, input.requests);
}

struct PoolInput {
  std::vector<WeightedChances> parts;
  PoolRequests requests;
  CommonVariances common;
  // A row per request, and a column per way of grouping.
  std::optional<IntMatrix> groups;
};

Forecast pool(const PoolInput& input) {
  const Eigen::MatrixXi groups = input.groups.value_or(IntMatrix()).transpose();
  return poolForecasts(input.parts, input.requests, input.common, groups);
}

}  // namespace

EMSCRIPTEN_BINDINGS(reference) {
  expose("expectPastScores", &expectPast);
  expose("fitAdjustment", &fitAdjustment);
  expose("weighOwnForecaster", &weigh);
  expose("fitExitRates", &fitExitRates);
  expose("fitFurtherScore", &fitFurther);
  expose("forecastFromTable", &forecastByTable);
  expose("traceFromTable", &traceByTable);
  expose("poolForecasts", &pool);
}

}  // namespace exitcast::js
