#include "srem/likelihood/exit_integral.h"

#include <gtest/gtest.h>

#include "numerics/random.h"
#include "srem/likelihood/shared_integrals.h"

namespace exitcast {
namespace {

// A Riemann sum with 24,001 points, sharing no code with the quadrature.
double bruteForce(const ExitHistory<double>& history, Link link) {
  double total = 0;
  for (int i = -12'000; i <= 12'000; ++i) {
    const double z = 0.001 * i;
    double density = 0.001 * normalDensity(z);
    for (size_t period = 0; period < history.offsets.size(); ++period) {
      const double predictor = history.offsets[period] + history.mean + z * std::sqrt(history.variance);
      const bool exits = history.endsInExit && period + 1 == history.offsets.size();
      density *= exits ? exitChance(link, predictor) : stayChance(link, predictor);
    }
    total += density;
  }
  return std::log(total);
}

TEST(ExitIntegral, AgreesWithBruteForceFromFlatToSharp) {
  Random random(1);
  for (const Link link : {Link::kLogit, Link::kCloglog}) {
    ExitIntegrator<double> integrator(link);
    for (int trial = 0; trial < 120; ++trial) {
      std::vector<double> offsets(1 + trial % 7);
      for (double& offset : offsets) offset = 1.5 * random.normal() - 2;
      const double sd = std::array{0.0, 0.01, 0.5, 1.5, 4.0, 12.0}[trial % 6];
      const ExitHistory<double> history{
          .offsets = offsets, .endsInExit = random.chance(0.5), .mean = sd * random.normal(), .variance = sd * sd};
      std::vector<double> integral(integralSize(static_cast<int>(offsets.size())));
      integrator.integrate(history, integral.data());
      EXPECT_NEAR(integral[0], bruteForce(history, link), 1e-5) << "trial " << trial;
    }
  }
}

TEST(ExitIntegral, InterpolationGivesTheSameIntegrals) {
  Random random(2);
  for (const Link link : {Link::kLogit, Link::kCloglog}) {
    SharedIntegrals<double> full(link, Precision::kFull, 1);
    SharedIntegrals<double> rough(link, Precision::kForDraws, 1);
    for (int trial = 0; trial < 120; ++trial) {
      const int periods = 1 + trial % 7;
      std::vector<double> offsets(periods);
      for (double& offset : offsets) offset = 1.5 * random.normal() - 2;
      const double variance = std::array{0.0, 1e-3, 0.3, 4.0, 30.0, 2000.0}[trial % 6];
      const bool endsInExit = random.chance(0.5);
      full.clearCache();
      rough.clearCache();
      for (const double mean : {0.0, 1.3, -9.0, 2.5, -150.0}) {
        const ExitHistory<double> history{
            .offsets = offsets, .endsInExit = endsInExit, .mean = mean, .variance = variance};
        VectorXd expected(integralSize(periods));
        VectorXd actual(integralSize(periods));
        ExitIntegrator<double>(link).integrate(history, expected.data());
        full.integrate(0, 0, history, actual.data());
        full.complete(0, history, actual.data());
        EXPECT_LT((actual - expected).cwiseAbs().maxCoeff<Eigen::PropagateNaN>(), 2e-3) << trial << " " << mean;
        EXPECT_NEAR(actual[0], expected[0], 1e-5) << trial << " " << mean;
        rough.integrate(0, 0, history, actual.data());
        EXPECT_NEAR(actual[0], expected[0], 1e-3) << trial << " " << mean;
      }
    }
  }
}

TEST(ExitIntegral, FindsAPeakFarFromTheMean) {
  const std::vector<double> offsets{-40};
  const ExitHistory<double> history{.offsets = offsets, .endsInExit = true, .mean = 0, .variance = 25};
  std::vector<double> integral(integralSize(1));
  ExitIntegrator<double>(Link::kLogit).integrate(history, integral.data());
  EXPECT_NEAR(integral[0], bruteForce(history, Link::kLogit), 1e-6);
}

}  // namespace
}  // namespace exitcast
