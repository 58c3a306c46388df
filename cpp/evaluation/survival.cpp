#include "evaluation/survival.h"

#include "numerics/distributions.h"

namespace exitcast {

SurvivalCurve kaplanMeier(const VectorXi& periods, const VectorXi& events, double tail, const VectorXi& unseen) {
  require(periods.size() == events.size() && allWithin(events, 0, 2), "each case needs an outcome");
  require(allWithin(periods, 0, 1000), "periods are counted from 0 to 999");
  require(unseen.size() == 0 || unseen.size() == periods.size(), "each case needs its unseen periods, or none does");
  const VectorXi before = unseen.size() == 0 ? VectorXi::Zero(periods.size()) : unseen;
  const int longest = periods.size() == 0 ? 0 : periods.maxCoeff();
  SurvivalCurve curve{.atRisk = VectorXd(longest), .surviving = {}};
  double surviving = 1;
  double greenwood = 0;
  for (int period = 1; period <= longest; ++period) {
    const auto followed = before.array() < period && periods.array() >= period;
    const double atRisk = curve.atRisk[period - 1] = static_cast<double>(followed.count());
    const auto ended = static_cast<double>((followed && periods.array() == period && events.array() == 1).count());
    if (ended > 0) {
      surviving *= 1 - ended / atRisk;
      greenwood += ended / (atRisk * (atRisk - ended));
    }
    const bool inside = surviving > 0 && surviving < 1;
    const double power = inside ? std::exp(normalQuantile(tail) * std::sqrt(greenwood) / std::log(surviving)) : 1;
    curve.surviving.push_back(
        {.estimate = surviving, .low = std::pow(surviving, power), .high = std::pow(surviving, 1 / power)});
    if (curve.median == 0 && surviving <= 0.5 + 1e-12) curve.median = period;
    if (curve.earliestMedian == 0 && curve.surviving.back().low <= 0.5) curve.earliestMedian = period;
    if (curve.latestMedian == 0 && curve.surviving.back().high <= 0.5) curve.latestMedian = period;
  }
  return curve;
}

}  // namespace exitcast
