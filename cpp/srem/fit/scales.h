#pragma once

#include <vector>

#include "numerics/summaries.h"
#include "srem/likelihood/packed_data.h"

namespace exitcast {

// The units of the data. Priors and starting values are set in these, so that no result depends on them.
struct Scales {
  std::vector<Moments> scores;
  double time = 1;
  // Per score: how often each distinct row of the growth design has it, and the sum of those scores.
  MatrixXd growthCounts;
  MatrixXd growthTotals;
  VectorXd hazardCounts;

  explicit Scales(const PackedData& data);

  // The unit of a student's or school's effect: the score's SD, per unit of time for a slope.
  [[nodiscard]] double effect(Index index) const {
    const Index count = std::ssize(scores);
    return scores[index % count].sd / (index < count ? 1 : time);
  }
};

}  // namespace exitcast
