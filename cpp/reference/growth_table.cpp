#include "reference/growth_table.h"

#include "reference/grades.h"

namespace exitcast {

void GrowthTable::check() const {
  const auto checkCurve = [](const GrowthCurve& curve) {
    require(std::isfinite(curve.from) && curve.step >= 1 && curve.means.size() >= 2 &&
                curve.sds.size() == curve.means.size() && curve.means.allFinite() && curve.sds.allFinite(),
            "a curve needs a mean and an SD at two steps or more");
  };
  require(!grades.empty(), "the table needs a grade");
  for (const GradeGrowth& grade : grades) {
    checkCurve(grade.givenOne);
    if (!grade.givenTwo) continue;
    checkCurve(grade.givenTwo->last);
    checkCurve(grade.givenTwo->before);
  }
}

void ScoreHistories::check() const {
  const Index rows = score.size();
  require(grade.size() == rows && clock.size() == rows && school.size() == rows && allWithin(grade, 0, kGrades),
          "each score needs its grade, year and school");
  require(error.size() == 0 || error.size() == rows, "errors are for every score or none");
  require(firstRow.size() > 0 && firstRow[0] == 0 && firstRow[students()] == rows && std::ranges::is_sorted(firstRow),
          "the students' rows must follow each other");
}

ExpectedScores expectPastScores(const ScoreHistories& histories, const GrowthTable& table) {
  histories.check();
  table.check();
  const VectorXd missing = VectorXd::Constant(histories.score.size(), kMissing);
  ExpectedScores result{.mean = missing, .sd = missing, .level = missing};
  for (Index student = 0; student < histories.students(); ++student) {
    for (int row = histories.firstRow[student] + 1; row < histories.firstRow[student + 1]; ++row) {
      const double last = histories.scoreBefore(student, row);
      if (isMissing(last) || histories.grade[row] != histories.grade[row - 1] + 1) continue;
      const NextScore next = table.after(histories.grade[row - 1], last, histories.scoreBefore(student, row - 1));
      result.mean[row] = next.mean;
      result.sd[row] = next.sd;
      result.level[row] = next.level;
    }
  }
  return result;
}

}  // namespace exitcast
