#include "srem/model/cohort.h"

namespace exitcast {
namespace {

bool partitions(const VectorXi& starts, Index parts, Index total) {
  return starts.size() == parts + 1 && starts[0] == 0 && starts[parts] == total &&
         (starts.tail(parts).array() >= starts.head(parts).array()).all();
}

}  // namespace

void Occasions::check() const {
  require(time.allFinite(), "times must be finite");
  require(cut.rows() == size(), "each occasion needs a cut, known or missing");
  for (const Design* design : {&growth, &hazard}) {
    require(design->distinct.allFinite(), "designs must be finite");
    require(design->intercepts >= 0 && design->intercepts <= design->columns(), "intercepts are columns");
    require(design->row.size() == size() && allWithin(design->row, Design::kNoRow, design->distinct.rows()),
            "each occasion needs a design row");
  }
}

void Cohort::check() const {
  occasions.check();
  require(partitions(firstRow, students(), occasions.size()), "firstRow must divide the rows among students");
  require(allWithin(school, 0, schools), "each student needs a school");
  require(scores.rows() == occasions.size() && scores.cols() > 0, "each row needs its scores");
  require(!scores.array().isInf().any(), "scores must be finite or missing");
  require(errors.size() == 0 || (errors.rows() == scores.rows() && errors.cols() == scores.cols()),
          "errors match the scores");
  require(scoring.rule.cols() == scores.cols() && scoring.summary.size() == scores.cols() &&
              scoring.typicalErrors.size() == scores.cols(),
          "the scoring needs an entry per score");
  require(scoring.typicalErrors.allFinite(), "typical errors must be finite");
  require(occasions.cut.cols() == scoring.rule.rows(), "each of the rule's conditions needs its cuts");
  require(exited.size() == occasions.size() && allWithin(exited, kUnknownOutcome, 2), "each row needs an outcome");
  for (Index student = 0; student < students(); ++student) {
    for (int row = firstRow[student]; row + 1 < firstRow[student + 1]; ++row) {
      require(exited[row] != 1, "an exit ends a student's rows");
    }
  }
}

void PredictionRequests::check(const Cohort& cohort) const {
  springs.check();
  require(partitions(firstSpring, size(), springs.size()), "firstSpring must divide the springs among requests");
  require(allWithin(student, 0, cohort.students()) && historyEnd.size() == size(), "each request needs a student");
  require(springs.growth.columns() == cohort.occasions.growth.columns() &&
              springs.hazard.columns() == cohort.occasions.hazard.columns() &&
              springs.cut.cols() == cohort.occasions.cut.cols(),
          "the springs need the cohort's design columns");
  for (Index request = 0; request < size(); ++request) {
    const Rows rows = cohort.rowsOf(student[request]);
    require(historyEnd[request] >= rows.begin && historyEnd[request] <= rows.end,
            "a history lies in its student's rows");
  }
}

}  // namespace exitcast
