#pragma once

#include <vector>

namespace exitcast {

// How far one past test lay from its forecast, in SDs.
struct PlacedMiss {
  int year;
  int grade;
  int school;
  double size;
};

// Shares of a coming score's variance about its forecast that all students have in common, that those of one grade
// have, and that those of one school have. Each covers the coming year's luck, and the past years' luck that the
// forecast has mistaken for the rule.
struct SharedShares {
  double year = 0;
  double grade = 0;
  double school = 0;
};

// `misses` are those of the tests that the forecast was fitted to.
SharedShares estimateShares(const std::vector<PlacedMiss>& misses);

}  // namespace exitcast
