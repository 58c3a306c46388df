#include "profile/profile.h"

#include <algorithm>

namespace exitcast {
namespace {

int levelOf(const DomainScore& domain) {
  if (domain.state != ScoreState::kScored || std::ranges::any_of(domain.cuts, isMissing)) return kNoLevel;
  return 1 + static_cast<int>(std::ranges::count_if(domain.cuts, [&](double cut) { return domain.score >= cut; }));
}

}  // namespace

Profile classify(const std::array<DomainScore, kDomains>& domains) {
  Profile profile;
  profile.pointsNeeded.fill(kMissing);
  bool lacksScore = false;
  bool lacksLevel = false;
  bool couldBeEmerging = true;
  double lowestMargin = kInfinity;
  for (int index = 0; index < kDomains; ++index) {
    const DomainScore& domain = domains[index];
    if (domain.state == ScoreState::kExempt) continue;
    const int level = profile.levels[index] = levelOf(domain);
    lacksScore = lacksScore || domain.state != ScoreState::kScored;
    lacksLevel = lacksLevel || level == kNoLevel;
    if (level == kNoLevel) continue;
    couldBeEmerging = couldBeEmerging && level <= kHighestEmergingLevel;
    const double margin = domain.score - domain.cuts[kProficientLevel - 2];
    profile.pointsNeeded[index] = margin < 0 ? -margin : 0;
    if (margin < std::min(lowestMargin, 0.0)) profile.furthestDomain = index;
    lowestMargin = std::min(lowestMargin, margin);
  }
  if (lacksScore || lowestMargin == kInfinity) return profile;

  if (!couldBeEmerging && lowestMargin < 0) profile.status = Status::kProgressing;
  if (lacksLevel) return profile;
  profile.lowestMargin = lowestMargin;
  if (couldBeEmerging) profile.status = Status::kEmerging;
  if (lowestMargin >= 0) profile.status = Status::kProficient;
  return profile;
}

}  // namespace exitcast
