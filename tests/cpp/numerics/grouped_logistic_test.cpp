#include "numerics/grouped_logistic.h"

#include <gtest/gtest.h>

namespace exitcast {
namespace {

// From R's glm(y ~ factor(g) + x, binomial). The ridge accounts for the tolerance.
TEST(GroupedLogistic, AgreesWithR) {
  const GroupedLogistic fit({{0, 1, false},
                             {0, 2, false},
                             {0, 3, true},
                             {0, 4, false},
                             {0, 5, true},
                             {0, 6, true},
                             {1, 2, false},
                             {1, 3, false},
                             {1, 4, false},
                             {1, 5, true},
                             {1, 6, false},
                             {1, 7, true}},
                            2);
  EXPECT_NEAR(fit.chance(0, 4), 0.6434609, 0.01);
  EXPECT_NEAR(fit.chance(1, 4), 0.1351129, 0.01);
}

}  // namespace
}  // namespace exitcast
