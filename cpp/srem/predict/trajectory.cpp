#include "srem/predict/trajectory.h"

#include "srem/predict/student_curves.h"

namespace exitcast {

Trajectory trajectory(const Cohort& cohort, const Posterior& posterior, Index student, const Occasions& occasions) {
  StudentCurves students(cohort, posterior, kManyCurves);
  occasions.check();
  require(student >= 0 && student < cohort.students(), "the student must be in the cohort");
  require(occasions.growth.columns() == cohort.occasions.growth.columns(), "the occasions need the cohort's columns");
  const Rows rows = cohort.rowsOf(student);
  students.select({.student = student,
                   .rows = rows,
                   .lastOutcome = rows.end > rows.begin && cohort.exited[rows.end - 1] == 1 ? 1 : 0});

  const Index scores = cohort.scores.cols();
  const Index cells = occasions.size() * scores;
  MatrixXd means(posterior.draws(), cells);
  MatrixXd variances(posterior.draws(), cells);
  MatrixXd noise(posterior.draws(), scores);
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    const Curves& curves = students.under(draw);
    noise.row(draw) = students.noise(draw).diagonal();
    for (Index cell = 0; cell < cells; ++cell) {
      const Eigen::ArrayXd heights =
          curves.intercept.col(cell % scores) + occasions.time[cell / scores] * curves.slope.col(cell % scores);
      means(draw, cell) = (curves.weight * heights).sum();
      variances(draw, cell) = (curves.weight * (heights - means(draw, cell)).square()).sum();
    }
  }

  const MatrixXd expected = fixedParts(occasions.growth, posterior, Layout(cohort, posterior.model).growth);
  const std::vector<Range> missing(cells);
  Trajectory result{.curve = missing, .score = missing, .average = missing};
  for (Index cell = 0; cell < cells; ++cell) {
    const int designRow = occasions.growth.row[cell / scores];
    if (designRow == Design::kNoRow) continue;
    const VectorXd average = expected.row(designRow * scores + cell % scores);
    result.curve[cell] = mixtureRange(average + means.col(cell), variances.col(cell));
    result.score[cell] = mixtureRange(average + means.col(cell), variances.col(cell) + noise.col(cell % scores));
    result.average[cell] = rangeAround(average.mean(), average);
  }
  return result;
}

}  // namespace exitcast
