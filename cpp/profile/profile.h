#pragma once

#include <array>
#include <cstdint>

#include "numerics/matrix.h"

namespace exitcast {

inline constexpr int kDomains = 4;
inline constexpr int kLevels = 5;
inline constexpr int kNoLevel = 0;
inline constexpr int kHighestEmergingLevel = 2;
inline constexpr int kProficientLevel = 4;

enum class ScoreState : std::uint8_t { kScored, kBlank, kExempt, kNotAttempted };
enum class Status : std::uint8_t { kNotDetermined, kEmerging, kProgressing, kProficient };

// The lowest scores of levels 2, 3, 4 and 5; missing where they are unknown.
using LevelCuts = std::array<double, kLevels - 1>;

struct DomainScore {
  ScoreState state = ScoreState::kBlank;
  double score = kMissing;
  double error = kMissing;
  LevelCuts cuts{kMissing, kMissing, kMissing, kMissing};
};

struct Profile {
  std::array<int, kDomains> levels{};
  // To reach level 4; missing without a level.
  std::array<double, kDomains> pointsNeeded{};
  Status status = Status::kNotDetermined;
  // The domain that needs the most points, or -1 when none is known to need any.
  int furthestDomain = -1;
  // The lowest distance to level 4, so zero or more just when Proficient. Missing unless every domain that
  // is not exempt has a level.
  double lowestMargin = kMissing;
};

// The profile: Proficient is level 4 or 5 in every domain that is not exempt, Emerging is 1 or 2 in every
// such domain, and the rest is Progressing. A domain that was not attempted leaves the status undetermined.
// One whose cuts are unknown does so only if its level could matter.
Profile classify(const std::array<DomainScore, kDomains>& domains);

}  // namespace exitcast
