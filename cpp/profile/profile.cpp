#include "profile/profile.h"

#include <algorithm>

namespace exitcast {
namespace {

bool meets(const BandCondition& condition, const DomainLevels& levels) {
  int taken = 0;
  int reached = 0;
  double surplus = 0;
  for (int domain = 0; domain < kDomains; ++domain) {
    if (levels[domain] == kNoLevel || condition.weights[domain] == 0) continue;
    ++taken;
    reached += static_cast<int>(levels[domain] >= condition.level);
    surplus += condition.weights[domain] * (levels[domain] - condition.level);
  }
  // A mean that lands on the level must not miss it by round-off.
  return condition.count == 0 ? surplus > -1e-9 : reached >= std::min(condition.count, taken);
}

bool canBePlaced(const DomainScore& domain) {
  return domain.state == ScoreState::kScored && !domain.cuts.empty() && std::ranges::none_of(domain.cuts, isMissing);
}

int levelOf(const DomainScore& domain) {
  if (domain.state == ScoreState::kExempt || domain.state == ScoreState::kNotAttempted) return kNoLevel;
  if (domain.reportedLevel != kNoLevel || !canBePlaced(domain)) return domain.reportedLevel;
  return 1 + static_cast<int>(std::ranges::count_if(domain.cuts, [&](double cut) { return domain.score >= cut; }));
}

// No band is lost by a higher level, so the two extremes settle whether an unknown one matters.
int bandWhateverIsUnknown(const ProfileRule& rule, const DomainScores& domains, const DomainLevels& levels) {
  DomainLevels worst = levels;
  DomainLevels best = levels;
  for (int index = 0; index < kDomains; ++index) {
    if (levels[index] != kNoLevel || domains[index].state == ScoreState::kExempt) continue;
    if (domains[index].state != ScoreState::kScored) return kNoBand;
    worst[index] = 1;
    best[index] = rule.highestLevel;
  }
  const int band = bandOf(rule, worst);
  return worst == best || band == bandOf(rule, best) ? band : kNoBand;
}

// Points cannot be compared while a domain has a result and no points. Levels can, if each has one.
int furthestDomainOf(const ProfileRule& rule, const DomainScores& domains, const Profile& profile) {
  const auto hasResult = [&](int at) { return domains[at].state == ScoreState::kScored || profile.levels[at] > 0; };
  bool byPoints = true;
  for (int at = 0; at < kDomains; ++at) byPoints = byPoints && !(hasResult(at) && isMissing(profile.pointsNeeded[at]));
  int furthest = -1;
  double longest = 0;
  for (int at = 0; at < kDomains; ++at) {
    if (!hasResult(at)) continue;
    if (profile.levels[at] == kNoLevel) return -1;
    const double distance = byPoints ? profile.pointsNeeded[at] : rule.goalLevel - profile.levels[at];
    if (distance <= longest) continue;
    longest = distance;
    furthest = at;
  }
  return furthest;
}

}  // namespace

void validate(const ProfileRule& rule) {
  require(rule.goalLevel >= 2 && rule.goalLevel <= rule.highestLevel && rule.highestLevel <= 9,
          "the goal must be one of the levels from 2");
  require(!rule.bands.empty(), "there must be a band");
  for (const auto& band : rule.bands) {
    for (const BandCondition& condition : band) {
      require(condition.weights.size() == kDomains && (condition.weights.array() >= 0).all() && condition.count >= 0,
              "a band's condition needs a weight per domain");
    }
  }
}

int bandOf(const ProfileRule& rule, const DomainLevels& levels) {
  if (levels == DomainLevels{}) return kNoBand;
  const auto isMet = [&](const BandCondition& condition) { return meets(condition, levels); };
  int band = static_cast<int>(rule.bands.size());
  while (band > kNoBand && !std::ranges::all_of(rule.bands[band - 1], isMet)) --band;
  return band;
}

Profile classify(const ProfileRule& rule, const DomainScores& domains) {
  Profile profile;
  profile.pointsNeeded.fill(kMissing);
  bool lacksMargin = false;
  double lowestMargin = kInfinity;
  for (int index = 0; index < kDomains; ++index) {
    const DomainScore& domain = domains[index];
    profile.levels[index] = levelOf(domain);
    if (!canBePlaced(domain)) {
      lacksMargin = lacksMargin || domain.state != ScoreState::kExempt;
      continue;
    }
    const double margin = domain.score - domain.cuts[rule.goalLevel - 2];
    profile.pointsNeeded[index] = margin < 0 ? -margin : 0;
    lowestMargin = std::min(lowestMargin, margin);
  }
  if (!lacksMargin && lowestMargin < kInfinity) profile.lowestMargin = lowestMargin;
  profile.band = bandWhateverIsUnknown(rule, domains, profile.levels);
  profile.furthestDomain = furthestDomainOf(rule, domains, profile);
  return profile;
}

}  // namespace exitcast
