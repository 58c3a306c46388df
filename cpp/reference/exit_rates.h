#pragma once

#include <cstdint>

#include "reference/grades.h"

namespace exitcast {

// What a test was, as far as exit goes. A near miss is within one SD of growth of the cut.
enum class Outcome : std::uint8_t { kFarMiss, kNearMiss, kMet, kMissedAfterMeeting, kMetAgain };
inline constexpr Index kOutcomes = 5;

inline Outcome outcomeOf(bool meetsRule, bool isNear, bool metBefore) {
  if (metBefore) return meetsRule ? Outcome::kMetAgain : Outcome::kMissedAfterMeeting;
  if (meetsRule) return Outcome::kMet;
  return isNear ? Outcome::kNearMiss : Outcome::kFarMiss;
}

// Tests that came after an earlier one, and whose outcome is known. All but `grade` and `shortfall` are 1 or 0.
struct PastExits {
  VectorXi grade;
  // How far the score fell under its cut, in SDs of growth.
  VectorXd shortfall;
  VectorXi meetsRule;
  VectorXi metBefore;
  VectorXi exited;
  // As in `PastGrowth`.
  double wholeness = 1;
  int smallestGroup = 1;
};

// The share who exit, with a row per `Outcome` and a column per grade. A grade's is shrunk toward all grades', and
// that toward what the rule says.
RowMatrix fitExitRates(const PastExits& past);

}  // namespace exitcast
