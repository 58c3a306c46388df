#pragma once

#include "reference/adjustment.h"
#include "reference/further_score.h"
#include "reference/pool.h"

namespace exitcast {

// A table of growth, with all that the files add to it. It holds nothing about any student.
struct TableModel {
  GrowthTable table;
  Adjustment adjustment;
  // Where the exit rule asks for more than the overall score.
  std::optional<FurtherScore> further;
  // From `fitExitRates`. Without them, meeting the rule is exit.
  std::optional<RowMatrix> exitRates;
};

// Springs to forecast, each run of them from one student's first few tests.
struct TableRequests {
  VectorXi student;
  // The row after the last one that may be used.
  VectorXi historyEnd;
  // Request i has springs firstSpring[i] up to firstSpring[i + 1].
  VectorXi firstSpring;
  VectorXi grade;
  VectorXi clock;
  // The overall score's cut, and then the further score's if the model has one.
  RowMatrix cuts;
};

struct TableForecast {
  SpringChances chances;
  // A row per request, about its first spring, and a column per score: its mean and SD, and its chance of the cut.
  RowMatrix expectedScores;
  RowMatrix scoreSds;
  RowMatrix conditionChances;
};

// `further` has an entry per row if the model has a further score. `metRule` has one always: 1, 0 or missing.
TableForecast forecastFromTable(const ScoreHistories& histories, const VectorXd& further, const VectorXd& metRule,
                                const TableModel& model, const TableRequests& requests);

// Per spring: the overall score of a student who goes on being tested, whatever the cuts.
std::vector<Range> traceFromTable(const ScoreHistories& histories, const TableModel& model,
                                  const TableRequests& requests);

}  // namespace exitcast
