#include "profile/profile.h"

#include <gtest/gtest.h>

#include <map>

#include "profile/chances.h"

namespace exitcast {
namespace {

constexpr std::array<double, 4> kCuts{200, 300, 400, 500};
constexpr DomainScore kExempt{.state = ScoreState::kExempt, .cuts = {}};
constexpr DomainScore kUncut{.state = ScoreState::kScored, .score = 450, .cuts = {}};
constexpr int kEmerging = 1;
constexpr int kProgressing = 2;
constexpr int kProficient = 3;

BandCondition reaching(double level, int count = kDomains) {
  return {.weights = VectorXd::Ones(kDomains), .level = level, .count = count};
}
BandCondition onAverage(double level) { return reaching(level, 0); }

ProfileRule elpa21() { return {.bands = {{}, {reaching(3, 1)}, {reaching(4)}}, .highestLevel = 5, .goalLevel = 4}; }
ProfileRule byMeans() {
  return {.bands = {{}, {onAverage(1.5)}, {onAverage(2.5), reaching(2)}, {onAverage(3.5), reaching(3)}},
          .highestLevel = 4,
          .goalLevel = 4};
}

DomainScore scored(double score) { return {.state = ScoreState::kScored, .score = score, .cuts = kCuts}; }
DomainScore rated(int level) { return {.reportedLevel = level, .cuts = {}}; }

// Two levels in each of four domains make 16 profiles at either end.
TEST(Profile, The625ProfilesSplit16And593And16) {
  std::map<int, int> counts;
  for (int code = 0; code < 625; ++code) {
    const std::array levels{1 + code % 5, 1 + code / 5 % 5, 1 + code / 25 % 5, 1 + code / 125};
    const Profile profile = classify(
        elpa21(), {scored(100 * levels[0]), scored(100 * levels[1]), scored(100 * levels[2]), scored(100 * levels[3])});
    EXPECT_EQ(profile.levels, levels);
    EXPECT_EQ(profile.lowestMargin >= 0, profile.band == kProficient);
    ++counts[profile.band];
  }
  EXPECT_EQ(counts, (std::map<int, int>{{kEmerging, 16}, {kProgressing, 593}, {kProficient, 16}}));
}

TEST(Profile, SaysHowManyPointsEachDomainNeeds) {
  const Profile profile = classify(elpa21(), {scored(399), scored(400), scored(340), scored(520)});
  EXPECT_EQ(profile.pointsNeeded, (std::array<double, 4>{1, 0, 60, 0}));
  EXPECT_EQ(profile.furthestDomain, 2);
  EXPECT_EQ(profile.lowestMargin, -60);
}

TEST(Profile, ExemptDomainsAreLeftOut) {
  EXPECT_EQ(classify(elpa21(), {kExempt, scored(400), scored(500), kExempt}).band, kProficient);
  EXPECT_EQ(classify(elpa21(), {kExempt, scored(100), scored(299), scored(200)}).band, kEmerging);
  EXPECT_EQ(classify(elpa21(), {kExempt, kExempt, kExempt, kExempt}).band, kNoBand);
}

TEST(Profile, ADomainWithoutAScoreLeavesTheStatusOpen) {
  for (const ScoreState state : {ScoreState::kBlank, ScoreState::kNotAttempted}) {
    const Profile profile =
        classify(elpa21(), {DomainScore{.state = state, .cuts = kCuts}, scored(300), scored(500), scored(500)});
    EXPECT_EQ(profile.band, kNoBand);
    EXPECT_TRUE(isMissing(profile.lowestMargin));
    EXPECT_EQ(profile.levels[1], 3);
  }
}

TEST(Profile, AnUnknownCutMattersOnlyIfItsLevelCould) {
  EXPECT_EQ(classify(elpa21(), {kUncut, scored(300), scored(500), scored(500)}).band, kProgressing);
  EXPECT_EQ(classify(elpa21(), {kUncut, scored(400), scored(500), scored(500)}).band, kNoBand);
  EXPECT_EQ(classify(elpa21(), {kUncut, scored(100), scored(200), scored(200)}).band, kNoBand);
}

TEST(Profile, AReportedLevelStandsAndNeedsNoScore) {
  DomainScore disputed = scored(399);
  disputed.reportedLevel = 4;
  EXPECT_EQ(classify(elpa21(), {disputed, rated(4), scored(400), kExempt}).band, kProficient);
  EXPECT_EQ(classify(elpa21(), {rated(3), rated(2), scored(399), rated(5)}).furthestDomain, 1);
}

TEST(Profile, ABandMayAskForAMeanOfLevels) {
  EXPECT_EQ(bandOf(byMeans(), {4, 4, 3, 3}), 4);
  EXPECT_EQ(bandOf(byMeans(), {4, 4, 4, 2}), 3);
  EXPECT_EQ(bandOf(byMeans(), {4, 4, 4, 1}), 2);
  EXPECT_EQ(bandOf(byMeans(), {2, 1, 1, 1}), 1);
  EXPECT_EQ(bandOf(byMeans(), {kNoLevel, 4, 4, 3}), 4);
}

// With independent errors, the sum over boxes must equal the sum over all 256 profiles.
TEST(Profile, BoxesGiveEachBandsChance) {
  const RowMatrix cuts = Eigen::RowVector3d(200, 300, 400).replicate(kDomains, 1);
  const Eigen::Vector4d scores(380, 310, 420, 290);
  DomainScores domains;
  for (int at = 0; at < kDomains; ++at)
    domains[at] = {.state = ScoreState::kScored, .score = scores[at] - 0.5, .error = 60, .cuts = {cuts.data(), 3}};
  const VectorXd byProfiles = profileChances(byMeans(), domains).bands;
  const VectorXd byBoxes =
      profileChancesOfEstimates(boxesOfBands(byMeans()), scores, 3600 * MatrixXd::Identity(4, 4), cuts).bands;
  EXPECT_NEAR(byProfiles.sum(), 1, 1e-12);
  EXPECT_LT((byProfiles - byBoxes).cwiseAbs().maxCoeff(), 1e-4);
  EXPECT_EQ(boxesOfBands(elpa21())[kProficient - 1].size(), 1);
}

// A score half a point under a cut is an even bet, and one standard error further is 15.87%.
TEST(Profile, ANearMissReadsAsOne) {
  const auto measured = [](double score) {
    return DomainScore{.state = ScoreState::kScored, .score = score, .error = 10, .cuts = kCuts};
  };
  const ProfileChances chances = profileChances(elpa21(), {measured(399.5), measured(389.5), measured(550), kExempt});
  EXPECT_NEAR(chances.levels(0, 3), 0.5, 1e-9);
  EXPECT_NEAR(chances.levels.row(1).sum(), 1, 1e-12);
  EXPECT_NEAR(chances.bands[2], 0.5 * 0.158655, 1e-6);
  EXPECT_NEAR(chances.bands[1], 1 - chances.bands[2], 1e-9);
  EXPECT_TRUE(isMissing(profileChances(elpa21(), {scored(400), measured(400), measured(400), measured(400)}).bands[2]));
}

}  // namespace
}  // namespace exitcast
