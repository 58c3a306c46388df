#include "landmark/scenarios.h"

#include <algorithm>

#include "numerics/lattice.h"
#include "numerics/tabulated.h"
#include "srem/predict/forecast_summary.h"

namespace exitcast {

Scenarios::Scenarios() : normals_(normalScores(latticePoints(kCount, 2 * kMostSprings + 2))) {}

void Scenarios::turnTo(double hazard, const Loadings& loadings) {
  constexpr double kLargestLoading = 0.9;
  probit_ = normalQuantile(std::clamp(hazard, 1e-9, 1 - 1e-9));
  loadings_ = loadings / normalDensity(probit_);
  loadings_ *= std::fmin(1, kLargestLoading / loadings_.matrix().norm());
  const double scale = 1 / std::sqrt(1 - loadings_.square().sum());
  probit_ *= scale;
  loadings_ *= scale;
}

void Scenarios::accumulate(int ahead, int school, int grade, MatrixXd& exitBy) {
  const int year = ahead == 0 ? 0 : 2 * ahead + 2;
  int ofSchool = 37 * (school % kCount) % kCount;
  int ofGrade = 23 * grade % kCount;
  for (int scenario = 0; scenario < kCount; ++scenario) {
    hazards_[scenario] = probit_ + loadings_[0] * normals_(scenario, year) +
                         loadings_[1] * normals_(ofSchool, year + 1) + loadings_[2] * normals_(ofSchool, 3) +
                         loadings_[3] * normals_(ofGrade, 2);
    if (++ofSchool == kCount) ofSchool = 0;
    if (++ofGrade == kCount) ofGrade = 0;
  }
  tabulatedNormalCdf().applyTo(hazards_);
  if (ahead > 0) hazards_ += (1 - hazards_) * exitBy.col(ahead - 1).array();
  exitBy.col(ahead) = hazards_.max(0).min(1);
}

}  // namespace exitcast
