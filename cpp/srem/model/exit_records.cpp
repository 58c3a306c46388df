#include "srem/model/exit_records.h"

#include "numerics/summaries.h"
#include "srem/model/exit_rule.h"

namespace exitcast {
namespace {

double summaryScore(const Cohort& cohort, int row) {
  return weightedSum(cohort.scoring.summary.data(), &cohort.scores(row, 0), cohort.scores.cols());
}

}  // namespace

double scoreTermCentre(const Cohort& cohort, ScoreTerm term) {
  std::vector<double> scores;
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    for (int row = rows.begin; row < rows.end; ++row) {
      const double score = summaryScore(cohort, row);
      if (isMissing(score)) continue;
      scores.push_back(score);
      if (term == ScoreTerm::kFirstScore) break;
    }
  }
  return momentsOf(scores).mean;
}

double centredFirstScore(const Cohort& cohort, Rows rows, double centre) {
  for (int row = rows.begin; row < rows.end; ++row) {
    const double score = summaryScore(cohort, row);
    if (!isMissing(score)) return score - centre;
  }
  return 0;
}

VectorXd scoreTermValues(const Cohort& cohort, const Model& model, double centre) {
  VectorXd values = VectorXd::Constant(cohort.occasions.size(), kMissing);
  for (Index student = 0; model.hazard && student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    for (int row = rows.begin; row < rows.end; ++row) {
      if (cohort.occasions.hazard.row[row] == Design::kNoRow) continue;
      switch (model.scoreTerm) {
        case ScoreTerm::kNone:
          values[row] = 0;
          break;
        case ScoreTerm::kFirstScore:
          values[row] = centredFirstScore(cohort, {.begin = rows.begin, .end = row + 1}, centre);
          break;
        case ScoreTerm::kMetRule:
          values[row] = meetsRule(cohort.scoring.rule, cohort.occasions.cut.row(row).data(), &cohort.scores(row, 0));
          break;
        case ScoreTerm::kScore:
          values[row] = summaryScore(cohort, row) - centre;
          break;
      }
    }
  }
  return values;
}

ExitRecords::ExitRecords(const Cohort& cohort, const Model& model, double centre) : first{0} {
  const VectorXd values = scoreTermValues(cohort, model, centre);
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    for (int at = rows.begin; at < rows.end; ++at) {
      if (isMissing(values[at]) || cohort.exited[at] == kUnknownOutcome) continue;
      row.push_back(at);
      scoreTerm.push_back(values[at]);
    }
    first.push_back(static_cast<int>(row.size()));
  }
}

}  // namespace exitcast
