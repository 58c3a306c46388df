#include "bindings/calls.h"
#include "srem/simulate.h"

namespace exitcast::js {

template <>
inline constexpr std::array kNames<ExitBy>{"rule", "hazard"};

namespace {

struct SimulationInput {
  int students = 0;
  int schools = 0;
  std::uint64_t seed = 0;
  ExitBy exit = ExitBy::kRule;
  // A row per grade and a column per domain, for the district design. Without them it is the study's.
  std::optional<RowMatrix> districtCuts;
};

struct SimulatedTests {
  VectorXi student;
  VectorXi school;
  VectorXi year;
  VectorXi grade;
  std::vector<VectorXd> scores;
  VectorXi exited;
  VectorXi disability;
  VectorXi male;
  VectorXd studyCuts;
};

SimulatedTests simulate(const SimulationInput& input) {
  const SimulationOptions options{.students = input.students, .schools = input.schools, .seed = input.seed};
  const std::vector<SimulatedTest> tests =
      input.districtCuts ? simulateDistrict(options, *input.districtCuts) : simulateStudy(options, input.exit);
  std::vector<VectorXd> scores(tests.front().scores.size());
  for (size_t score = 0; score < scores.size(); ++score)
    scores[score] = columnOf<double>(tests, [&](const SimulatedTest& test) { return test.scores[score]; });
  return {.student = columnOf<int>(tests, &SimulatedTest::student),
          .school = columnOf<int>(tests, &SimulatedTest::school),
          .year = columnOf<int>(tests, &SimulatedTest::year),
          .grade = columnOf<int>(tests, &SimulatedTest::grade),
          .scores = std::move(scores),
          .exited = columnOf<int>(tests, &SimulatedTest::exited),
          .disability = columnOf<int>(tests, &SimulatedTest::disability),
          .male = columnOf<int>(tests, &SimulatedTest::male),
          .studyCuts = studyCuts()};
}

}  // namespace

EMSCRIPTEN_BINDINGS(srem_simulate) { expose("simulate", &simulate); }

}  // namespace exitcast::js
