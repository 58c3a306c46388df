#include "profile/profile.h"

#include <gtest/gtest.h>

#include <map>

#include "profile/chances.h"

namespace exitcast {
namespace {

constexpr LevelCuts kCuts{200, 300, 400, 500};
constexpr DomainScore kExempt{.state = ScoreState::kExempt};
constexpr DomainScore kUncut{.state = ScoreState::kScored, .score = 450};

DomainScore scored(double score) { return {.state = ScoreState::kScored, .score = score, .cuts = kCuts}; }

// Two levels in each of four domains make 16 profiles at either end.
TEST(Profile, The625ProfilesSplit16And593And16) {
  std::map<Status, int> counts;
  for (int code = 0; code < 625; ++code) {
    const std::array levels{1 + code % 5, 1 + code / 5 % 5, 1 + code / 25 % 5, 1 + code / 125};
    const Profile profile =
        classify({scored(100 * levels[0]), scored(100 * levels[1]), scored(100 * levels[2]), scored(100 * levels[3])});
    EXPECT_EQ(profile.levels, levels);
    EXPECT_EQ(profile.lowestMargin >= 0, profile.status == Status::kProficient);
    ++counts[profile.status];
  }
  EXPECT_EQ(counts,
            (std::map<Status, int>{{Status::kEmerging, 16}, {Status::kProgressing, 593}, {Status::kProficient, 16}}));
}

TEST(Profile, SaysHowManyPointsEachDomainNeeds) {
  const Profile profile = classify({scored(399), scored(400), scored(340), scored(520)});
  EXPECT_EQ(profile.pointsNeeded, (std::array<double, 4>{1, 0, 60, 0}));
  EXPECT_EQ(profile.furthestDomain, 2);
  EXPECT_EQ(profile.lowestMargin, -60);
}

TEST(Profile, ExemptDomainsAreLeftOut) {
  EXPECT_EQ(classify({kExempt, scored(400), scored(500), kExempt}).status, Status::kProficient);
  EXPECT_EQ(classify({kExempt, scored(100), scored(299), scored(200)}).status, Status::kEmerging);
  EXPECT_EQ(classify({kExempt, kExempt, kExempt, kExempt}).status, Status::kNotDetermined);
}

TEST(Profile, ADomainWithoutAScoreLeavesTheStatusOpen) {
  for (const ScoreState state : {ScoreState::kBlank, ScoreState::kNotAttempted}) {
    const Profile profile =
        classify({DomainScore{.state = state, .cuts = kCuts}, scored(300), scored(500), scored(500)});
    EXPECT_EQ(profile.status, Status::kNotDetermined);
    EXPECT_TRUE(isMissing(profile.lowestMargin));
    EXPECT_EQ(profile.levels[1], 3);
  }
}

TEST(Profile, AnUnknownCutMattersOnlyIfItsLevelCould) {
  EXPECT_EQ(classify({kUncut, scored(300), scored(500), scored(500)}).status, Status::kProgressing);
  EXPECT_EQ(classify({kUncut, scored(400), scored(500), scored(500)}).status, Status::kNotDetermined);
  EXPECT_EQ(classify({kUncut, scored(100), scored(200), scored(200)}).status, Status::kNotDetermined);
}

// A score half a point under a cut is an even bet, and one standard error further is 15.87%.
TEST(Profile, ANearMissReadsAsOne) {
  const auto measured = [](double score) {
    return DomainScore{.state = ScoreState::kScored, .score = score, .error = 10, .cuts = kCuts};
  };
  const ProfileChances chances = profileChances({measured(399.5), measured(389.5), measured(550), kExempt});
  EXPECT_NEAR(chances.levels(0, 3), 0.5, 1e-9);
  EXPECT_NEAR(chances.levels.row(1).sum(), 1, 1e-12);
  EXPECT_NEAR(chances.proficient, 0.5 * 0.158655, 1e-6);
  EXPECT_NEAR(chances.progressing, 1 - chances.proficient, 1e-9);
  EXPECT_TRUE(isMissing(profileChances({scored(400), measured(400), measured(400), measured(400)}).proficient));
}

}  // namespace
}  // namespace exitcast
