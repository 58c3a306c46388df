#include "srem/trajectory.h"

#include "srem/student_curves.h"

namespace exitcast {

Trajectory trajectory(const Cohort& cohort, const Posterior& posterior, Index student, const Occasions& occasions) {
  StudentCurves students(cohort, posterior);
  occasions.check();
  require(student >= 0 && student < cohort.students(), "the student must be in the cohort");
  require(occasions.growth.columns() == cohort.occasions.growth.columns(), "the occasions need the cohort's columns");
  const Rows rows = cohort.rowsOf(student);
  students.select({.student = student,
                   .rows = rows,
                   .lastOutcome = rows.end > rows.begin && cohort.exited[rows.end - 1] == 1 ? 1 : 0});

  MatrixXd means(posterior.draws(), occasions.size());
  MatrixXd variances(posterior.draws(), occasions.size());
  VectorXd noise(posterior.draws());
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    const Curves& curves = students.under(draw);
    noise[draw] = std::pow(students.parameters(draw).residualFactor(0, 0), 2);
    for (Index at = 0; at < occasions.size(); ++at) {
      const Eigen::ArrayXd heights = curves.intercept + occasions.time[at] * curves.slope;
      means(draw, at) = (curves.weight * heights).sum();
      variances(draw, at) = (curves.weight * (heights - means(draw, at)).square()).sum();
    }
  }

  const MatrixXd expected = fixedParts(occasions.growth, posterior, Layout(cohort, posterior.model).growth);
  const std::vector<Range> missing(occasions.size());
  Trajectory result{.curve = missing, .score = missing, .average = missing};
  for (Index at = 0; at < occasions.size(); ++at) {
    if (occasions.growth.row[at] == Design::kNoRow) continue;
    const VectorXd average = expected.row(occasions.growth.row[at]);
    result.curve[at] = mixtureRange(average + means.col(at), variances.col(at));
    result.score[at] = mixtureRange(average + means.col(at), variances.col(at) + noise);
    result.average[at] = rangeAround(average.mean(), average);
  }
  return result;
}

}  // namespace exitcast
