#pragma once

#include <cstdint>

namespace exitcast {

enum class Link : std::uint8_t { kLogit, kCloglog };

// How observed scores enter the hazard.
enum class ScoreTerm : std::uint8_t { kNone, kFirstScore, kMetRule, kScore };

// Which of a student's latent effects enter the hazard.
enum class Shared : std::uint8_t { kNone, kIntercept, kInterceptAndSlope };

enum class Priors : std::uint8_t { kDefault, kStudy, kNone };

struct Model {
  // Without it this is the growth model alone, and a forecast is that of the exit rule itself.
  bool hazard = true;
  Link link = Link::kLogit;
  ScoreTerm scoreTerm = ScoreTerm::kNone;
  Shared shared = Shared::kNone;
  bool randomSlopes = true;
  bool schoolEffects = true;
  Priors priors = Priors::kDefault;
};

}  // namespace exitcast
