#include "profile/missed_domains.h"

#include <gtest/gtest.h>

#include "numerics/random.h"
#include "numerics/summaries.h"

namespace exitcast::testing {
namespace {

// The truth is the simulated whole test. With 4,000 of them, an SD is known to about 1%.
TEST(MissedDomains, AnEstimateIsUnbiasedAndMissesByItsStatedError) {
  constexpr Index kTests = 4000;
  const VectorXd weights{{0.15, 0.15, 0.35, 0.35}};
  Random random(1);
  DomainScores whole{.scores = RowMatrix(kTests, 4), .grade = VectorXi(kTests)};
  for (Index test = 0; test < kTests; ++test) {
    whole.grade[test] = static_cast<int>(test % 2);
    const VectorXd usual{{test % 2 == 0 ? 40.0 : 0.0, -30, 5, -10}};
    whole.scores.row(test) = (usual + 25 * random.normals(4)).array() + 350 + 40 * random.normal();
  }
  const VectorXd overall = whole.scores.lazyProduct(weights);
  const DomainGaps gaps = fitDomainGaps(whole, overall, 2, 30, 10);
  for (const std::vector<int>& missed : {std::vector{0}, {2}, {0, 1}}) {
    DomainScores part = whole;
    for (const int domain : missed) part.scores.col(domain).setConstant(kMissing);
    const auto [score, error] = estimateOverall(part, weights, gaps);
    const VectorXd misses = score - overall;
    const auto [mean, sd] = momentsOf({misses.data(), static_cast<size_t>(kTests)});
    EXPECT_NEAR(mean, 0, 0.1);
    EXPECT_NEAR(sd / error[0], 1, 0.04);
  }
  whole.scores.leftCols(3).setConstant(kMissing);
  EXPECT_TRUE(estimateOverall(whole, weights, gaps).score.array().isNaN().all());
}

}  // namespace
}  // namespace exitcast::testing
