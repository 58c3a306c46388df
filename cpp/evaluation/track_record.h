#pragma once

#include <cstdint>

#include "evaluation/follow_up.h"
#include "evaluation/roc.h"
#include "numerics/summaries.h"

namespace exitcast {

// Chances of the event by one horizon, and what came of them. Every interval here holds 90%.
struct CheckedForecasts {
  VectorXd chances;
  FollowUp followUp;
  // Counting from 0. One person's forecasts are not independent of each other.
  VectorXi person;
  int horizon = 1;

  void check() const;
  [[nodiscard]] VectorXi outcomes() const;
  [[nodiscard]] VectorXd weights() const;
};

struct Skill {
  Range auc;
  Range brier;
};

struct TrackRecord {
  Discrimination model;
  Discrimination baseline;
  Skill modelSkill;
  Skill baselineSkill;
  // Positive where the model is the better.
  Skill gain;
};

// Intervals come from resampling people, with the censoring weights worked out afresh each time.
TrackRecord trackRecord(const CheckedForecasts& forecasts, const VectorXd& baselineChances, std::uint64_t seed);

// A share, and the known outcomes and the people that it rests on.
struct Rate {
  Range share;
  int cases = 0;
  int people = 0;
};

struct GroupRecord {
  double meanChance = kMissing;
  Rate events;
  // Events that were given a chance under one half, and others that were given one half or more.
  Rate missed;
  Rate falseAlarms;
};

// Censoring is allowed for within each group.
std::vector<GroupRecord> recordByGroup(const CheckedForecasts& forecasts, const VectorXi& group, Index groups);

}  // namespace exitcast
