#include "profile/chances.h"

#include <algorithm>

#include "numerics/box_chance.h"
#include "numerics/distributions.h"

namespace exitcast {
namespace {

// Level k runs from entry k - 1 to entry k, measured from the score.
VectorXd edgesOf(std::span<const double> cuts, double score) {
  VectorXd edges = VectorXd::Constant(std::ssize(cuts) + 2, kInfinity);
  edges[0] = -kInfinity;
  for (Index level = 1; level <= std::ssize(cuts); ++level) edges[level] = cuts[level - 1] - score;
  return edges;
}

void setLevels(ProfileChances& chances, Index domain, const VectorXd& edges, double sd) {
  for (Index level = 1; level < edges.size(); ++level)
    chances.levels(domain, level - 1) = normalCdf(edges[level] / sd) - normalCdf(edges[level - 1] / sd);
}

ProfileChances unknownChances(Index levels, Index bands) {
  return {.levels = RowMatrix::Constant(kDomains, levels, kMissing), .bands = VectorXd::Constant(bands, kMissing)};
}

// Steps as an odometer does, past the exempt domains. False once every profile has had its turn.
bool advance(DomainLevels& levels, int highest) {
  for (int& level : levels) {
    if (level == kNoLevel) continue;
    if (++level <= highest) return true;
    level = 1;
  }
  return false;
}

// Stretches each box over the next one along the domain, where they are alike in the others.
void joinAlong(std::vector<LevelBox>& boxes, int domain) {
  std::vector<LevelBox> joined;
  for (const LevelBox& box : boxes) {
    const auto before = std::ranges::find_if(joined, [&](LevelBox other) {
      const bool adjoins = other.high[domain] + 1 == box.low[domain];
      other.low[domain] = box.low[domain];
      other.high[domain] = box.high[domain];
      return adjoins && other.low == box.low && other.high == box.high;
    });
    if (before == joined.end()) {
      joined.push_back(box);
    } else {
      before->high[domain] = box.high[domain];
    }
  }
  boxes = std::move(joined);
}

}  // namespace

ProfileChances profileChances(const ProfileRule& rule, const DomainScores& domains) {
  ProfileChances chances = unknownChances(rule.highestLevel, std::ssize(rule.bands));
  DomainLevels levels{};
  bool complete = true;
  for (int index = 0; index < kDomains; ++index) {
    const DomainScore& domain = domains[index];
    if (domain.state == ScoreState::kExempt) continue;
    levels[index] = 1;
    const bool isKnown = domain.state == ScoreState::kScored && domain.error > 0 && !domain.cuts.empty() &&
                         std::ranges::none_of(domain.cuts, isMissing);
    // Scores are whole numbers, so a level starts half a point under its cut.
    if (isKnown) setLevels(chances, index, edgesOf(domain.cuts, domain.score + 0.5), domain.error);
    complete = complete && isKnown;
  }
  if (!complete || levels == DomainLevels{}) return chances;
  chances.bands.setZero();
  for (bool more = true; more; more = advance(levels, rule.highestLevel)) {
    double chance = 1;
    for (int index = 0; index < kDomains; ++index)
      chance *= levels[index] == kNoLevel ? 1 : chances.levels(index, levels[index] - 1);
    if (const int band = bandOf(rule, levels); band != kNoBand) chances.bands[band - 1] += chance;
  }
  return chances;
}

BandBoxes boxesOfBands(const ProfileRule& rule) {
  BandBoxes bands(rule.bands.size());
  DomainLevels levels{1, 1, 1, 1};
  for (bool more = true; more; more = advance(levels, rule.highestLevel)) {
    if (const int band = bandOf(rule, levels); band != kNoBand)
      bands[band - 1].push_back({.low = levels, .high = levels});
  }
  for (std::vector<LevelBox>& boxes : bands) {
    for (int domain = 0; domain < kDomains; ++domain) joinAlong(boxes, domain);
  }
  return bands;
}

ProfileChances profileChancesOfEstimates(const BandBoxes& bands, const VectorXd& estimates, const MatrixXd& covariance,
                                         const RowMatrix& cuts) {
  require(estimates.size() == kDomains && cuts.rows() == kDomains, "each of four domains needs its cuts");
  ProfileChances chances = unknownChances(cuts.cols() + 1, std::ssize(bands));
  std::array<VectorXd, kDomains> edges;
  DomainLevels own{};
  for (Index d = 0; d < kDomains; ++d) {
    if (isMissing(estimates[d] + cuts.row(d).sum())) continue;
    edges[d] = edgesOf({cuts.row(d).data(), static_cast<std::size_t>(cuts.cols())}, estimates[d]);
    setLevels(chances, d, edges[d], std::sqrt(covariance(d, d)));
    own[d] = static_cast<int>((edges[d].array() <= 0).count());
  }
  if (std::ranges::count(own, kNoLevel) > 0) return chances;

  const auto chanceOf = [&](const LevelBox& box) {
    VectorXd low(kDomains);
    VectorXd high(kDomains);
    for (Index d = 0; d < kDomains; ++d) {
      low[d] = edges[d][box.low[d] - 1];
      high[d] = edges[d][box.high[d]];
    }
    return boxChance(covariance, low, high);
  };
  chances.profile = chanceOf({.low = own, .high = own});
  // The band with the most boxes takes what the others leave, which is quicker and makes the chances add up.
  const Index rest =
      std::ranges::max_element(bands, {}, [](const auto& boxes) { return boxes.size(); }) - bands.begin();
  chances.bands.setZero();
  for (Index band = 0; band < std::ssize(bands); ++band) {
    if (band == rest) continue;
    for (const LevelBox& box : bands[band]) chances.bands[band] += chanceOf(box);
  }
  chances.bands[rest] = std::fmax(0, 1 - chances.bands.sum());
  return chances;
}

}  // namespace exitcast
