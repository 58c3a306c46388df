#include "numerics/summaries.h"

#include <gtest/gtest.h>

namespace exitcast {
namespace {

// From R's quantile(c(1, 2, 4, 8), c(0.1, 0.5)).
TEST(Summaries, QuantilesSkipMissingValues) {
  const RowMatrix result =
      quantilesByGroup(VectorXd{{8, kMissing, 1, 4, 2}}, VectorXi::Zero(5), 2, VectorXd{{0.1, 0.5}});
  EXPECT_DOUBLE_EQ(result(0, 0), 1.3);
  EXPECT_DOUBLE_EQ(result(0, 1), 3);
  EXPECT_TRUE(isMissing(result(1, 0)));
}

}  // namespace
}  // namespace exitcast
