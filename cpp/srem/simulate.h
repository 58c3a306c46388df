#pragma once

#include <cstdint>
#include <vector>

#include "numerics/matrix.h"

namespace exitcast {

struct SimulatedTest {
  int student = 0;
  int school = 0;
  // Zero where the design has no calendar.
  int year = 0;
  int grade = 0;
  // Missing for an exempt domain.
  std::vector<double> scores;
  bool exited = false;
  bool disability = false;
  bool male = false;
};

struct SimulationOptions {
  int students = 277;
  int schools = 18;
  std::uint64_t seed = 1;
};

enum class ExitBy : std::uint8_t { kRule, kHazard };

// The study design's cut scores, for grades 3 to 7. They are made up, like its score scale.
VectorXd studyCuts();

// One class followed from grade 3 to 7, shaped like the cohort of Matta and Soland.
std::vector<SimulatedTest> simulateStudy(const SimulationOptions& options, ExitBy exitBy);

// Seven springs of a district that tests four domains, and exits a student who reaches every domain's cut.
// Students enter in any grade and year. `cuts` has a row per grade from kindergarten, and a column per domain.
std::vector<SimulatedTest> simulateDistrict(const SimulationOptions& options, const RowMatrix& cuts);

}  // namespace exitcast
