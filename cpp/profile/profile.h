#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

inline constexpr int kDomains = 4;
inline constexpr int kNoLevel = 0;
inline constexpr int kNoBand = 0;

enum class ScoreState : std::uint8_t { kScored, kBlank, kExempt, kNotAttempted };

// In the order of the domains, with `kNoLevel` for one that is exempt.
using DomainLevels = std::array<int, kDomains>;

// It is on the domains that have a weight and are not exempt.
struct BandCondition {
  VectorXd weights;
  double level = 1;
  // How many of them must reach the level, or all if there are fewer. With 0, their weighted mean must.
  int count = kDomains;
};

// A test's statuses, from the lowest. A profile is in the highest band whose conditions it all meets.
struct ProfileRule {
  std::vector<std::vector<BandCondition>> bands;
  int highestLevel = 0;
  // Points are counted to this level.
  int goalLevel = 0;
};

void validate(const ProfileRule& rule);

// Counted from 1.
int bandOf(const ProfileRule& rule, const DomainLevels& levels);

struct DomainScore {
  ScoreState state = ScoreState::kBlank;
  double score = kMissing;
  double error = kMissing;
  // It stands, whatever the cuts say, and needs no score.
  int reportedLevel = kNoLevel;
  // The lowest score of each level from 2; missing where they are unknown.
  std::span<const double> cuts;
};

using DomainScores = std::array<DomainScore, kDomains>;

struct Profile {
  DomainLevels levels{};
  // To reach the goal level; missing without a score and its cuts.
  std::array<double, kDomains> pointsNeeded{};
  int band = kNoBand;
  // The domain that is furthest below the goal, or -1 when none is known to be.
  int furthestDomain = -1;
  // The lowest distance to the goal. Missing unless every domain that is not exempt has one.
  double lowestMargin = kMissing;
};

// A domain with neither score nor level leaves the band undetermined. One whose cuts are unknown does so only if
// its level could matter.
Profile classify(const ProfileRule& rule, const DomainScores& domains);

}  // namespace exitcast
