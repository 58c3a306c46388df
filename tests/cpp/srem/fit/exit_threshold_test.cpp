#include "srem/fit/exit_threshold.h"

#include <gtest/gtest.h>

#include "numerics/random.h"
#include "srem/simulate.h"

namespace exitcast {
namespace {

std::vector<ScoredOutcome> casesOf(int students, ExitBy exitBy, std::uint64_t seed) {
  std::vector<ScoredOutcome> cases;
  for (const SimulatedTest& test : simulateStudy({.students = students, .seed = seed}, exitBy)) {
    cases.push_back({.group = test.grade - 3, .score = test.scores[0], .event = test.exited});
  }
  return cases;
}

double largestError(const std::vector<ScoredOutcome>& cases) {
  return (findExitThresholds(cases, 5).value_or(VectorXd::Zero(5)) - studyCuts()).cwiseAbs().maxCoeff();
}

TEST(ExitThreshold, FindsTheCutsThatDecideExit) { EXPECT_LT(largestError(casesOf(3000, ExitBy::kRule, 1)), 0.11); }

TEST(ExitThreshold, FindsThemWhenStaffOverruleSome) {
  std::vector<ScoredOutcome> cases = casesOf(3000, ExitBy::kRule, 2);
  Random random(3);
  for (ScoredOutcome& one : cases) one.event = random.chance(one.event ? 0.8 : 0.02);
  EXPECT_LT(largestError(cases), 0.21);
}

TEST(ExitThreshold, FindsNoneWhenALatentHazardDecides) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed)
    EXPECT_FALSE(findExitThresholds(casesOf(277, ExitBy::kHazard, seed), 5));
}

}  // namespace
}  // namespace exitcast
