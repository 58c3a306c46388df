#include "srem/predict/fitted_hazards.h"

#include "numerics/random.h"
#include "srem/model/link.h"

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

}  // namespace

void forEachWithOutcomes(const Cohort& cohort, const ExitRecords& records, StudentCurves& students,
                         const Progress& progress, const std::function<void(Index student)>& visit) {
  std::vector<History> histories;
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    if (records.countOf(student) > 0)
      histories.push_back({.student = student, .rows = rows, .lastOutcome = cohort.exited[rows.end - 1]});
  }
  size_t done = 0;
  for (const Index index : students.orderByPattern(histories)) {
    if (++done % 256 == 0) progress(static_cast<double>(done) / static_cast<double>(histories.size()));
    students.select(histories[index]);
    visit(histories[index].student);
  }
}

FittedHazards fittedHazards(const Cohort& cohort, const Posterior& posterior, std::uint64_t seed,
                            const Progress& progress) {
  StudentCurves students(cohort, posterior);
  const ExitRecords records(cohort, posterior.model, posterior.scoreCentre);
  FittedHazards result{.rows = toVector(records.row), .hazards = Eigen::MatrixXf(records.size(), posterior.draws())};
  Random random(seed);
  forEachWithOutcomes(cohort, records, students, progress, [&](Index student) {
    for (Index draw = 0; draw < posterior.draws(); ++draw) {
      const double latent = drawLatent(students.under(draw), random);
      for (int record = records.first[student]; record < records.first[student + 1]; ++record) {
        result.hazards(record, draw) =
            static_cast<float>(exitChance(posterior.model.link, students.offset(records.row[record], draw) + latent));
      }
    }
  });
  return result;
}

}  // namespace exitcast
