#include "srem/fit/scales.h"

namespace exitcast {

Scales::Scales(const PackedData& data) {
  const Occasions& occasions = data.cohort.occasions;
  const Index count = data.layout.scores;
  for (Index score = 0; score < count; ++score) {
    const VectorXd column = data.cohort.scores.col(score);
    scores.push_back(momentsOf({column.data(), static_cast<size_t>(column.size())}));
  }
  const double timeSd = momentsOf({occasions.time.data(), static_cast<size_t>(occasions.size())}).sd;
  if (timeSd > 0) time = timeSd;

  growthCounts.setZero(occasions.growth.distinct.rows(), count);
  growthTotals.setZero(occasions.growth.distinct.rows(), count);
  for (const PackedData::Score& score : data.scores) {
    growthCounts(score.cell / count, score.cell % count) += 1;
    growthTotals(score.cell / count, score.cell % count) += score.value;
  }
  hazardCounts.setZero(occasions.hazard.distinct.rows());
  for (const PackedData::Period& period : data.periods) hazardCounts[period.designRow] += 1;
}

}  // namespace exitcast
