#include "srem/fitted_hazards.h"

#include "numerics/random.h"
#include "srem/link.h"
#include "srem/student_curves.h"

namespace exitcast {
namespace {

double drawLatent(const Curves& curves, Random& random) {
  double remaining = random.uniform();
  for (const Curves::Run& run : curves.runs) {
    run.forEach([&](int curve) { remaining -= curves.weight[curve]; });
    if (remaining < 0) return run.latent;
  }
  return curves.runs.back().latent;
}

// The more scores there are, the less one draw's figures differ from another's.
Posterior affordableDraws(Posterior posterior, Index scores) {
  constexpr Index kMostHazards = 2'000'000;
  constexpr Index kFewestPairs = 2;
  const Index draws = 2 * std::max(kFewestPairs, kMostHazards / (2 * scores + 1));
  for (MatrixXd* matrix : {&posterior.parameters, &posterior.schoolEffects}) {
    *matrix = matrix->leftCols(std::min(draws, matrix->cols())).eval();
  }
  return posterior;
}

}  // namespace

FittedHazards fittedHazards(const Cohort& cohort, const Posterior& all, std::uint64_t seed, const Progress& progress) {
  const Posterior posterior = affordableDraws(all, cohort.scores.size());
  StudentCurves students(cohort, posterior);
  const ExitRecords records(cohort, posterior.model, posterior.scoreCentre);
  std::vector<History> histories;
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    if (records.countOf(student) > 0)
      histories.push_back({.student = student, .rows = rows, .lastOutcome = cohort.exited[rows.end - 1]});
  }

  FittedHazards result{.rows = toVector(records.row), .hazards = Eigen::MatrixXf(records.size(), posterior.draws())};
  Random random(seed);
  size_t done = 0;
  for (const Index index : students.quickOrder(histories)) {
    if (++done % 256 == 0) progress(static_cast<double>(done) / static_cast<double>(histories.size()));
    const History& history = histories[index];
    students.select(history);
    for (Index draw = 0; draw < posterior.draws(); ++draw) {
      const double latent = drawLatent(students.under(draw), random);
      for (int record = records.first[history.student]; record < records.first[history.student + 1]; ++record) {
        result.hazards(record, draw) =
            static_cast<float>(exitChance(posterior.model.link, students.offset(records.row[record], draw) + latent));
      }
    }
  }
  return result;
}

}  // namespace exitcast
