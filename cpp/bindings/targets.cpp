#include "bindings/calls.h"
#include "evaluation/target_chances.h"

namespace exitcast::js {
namespace {

struct ChancesWithinInput {
  ComingNormals scores;
  RowMatrix low;
  RowMatrix high;
  VectorXd correlations;
};

VectorXd within(const ChancesWithinInput& input) {
  return chancesWithin(input.scores, input.low, input.high, input.correlations);
}

struct ExpectedSuccessesInput {
  VectorXd chances;
  VectorXi school;
  Index schools = 0;
  SharedVariance shared;
};

std::vector<Range> successes(const ExpectedSuccessesInput& input) {
  return expectedSuccesses(input.chances, input.school, input.schools, input.shared);
}

}  // namespace

EMSCRIPTEN_BINDINGS(targets) {
  expose("chancesWithin", &within);
  expose("expectedSuccesses", &successes);
}

}  // namespace exitcast::js
