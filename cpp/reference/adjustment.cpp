#include "reference/adjustment.h"

#include <array>
#include <span>

#include "numerics/distributions.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

// Older years say little about the coming one.
constexpr Index kYears = 10;
// A surprise counts for so many SDs at most, so that a typo or a blank answer sheet moves nobody else. Real scores
// have a long lower tail, which says nothing of who will exit.
constexpr double kLargestSurprise = 2.5;
constexpr double kLargestFall = 1;

// The effects of one kind, which share a variance.
struct Batch {
  Index first;
  Index count;
  double usualSd;
  double variance = usualSd * usualSd;

  // Schall's (1991) update, shrunk as if by a few more effects of the usual size.
  void update(double squares, double estimated) {
    constexpr double kUsualEffects = 3;
    variance = (squares + kUsualEffects * usualSd * usualSd) / (estimated + kUsualEffects);
  }
};

struct Term {
  Index column;
  double value;
};

// What is expected of a limited surprise: its mean, its mean square, and how its mean rises with the true one.
using Expected = Eigen::Array3d;

// Of a standard normal that is known to lie between two bounds, as in Huber's second proposal.
Expected expectedBetween(double from, double to) {
  const double low = std::clamp(-kLargestFall, from, to);
  const double high = std::clamp(kLargestSurprise, from, to);
  const double under = normalCdf(low) - normalCdf(from);
  const double over = normalCdf(to) - normalCdf(high);
  const double within = normalCdf(high) - normalCdf(low);
  const double mass = under + within + over;
  const double mean =
      (-kLargestFall * under + normalDensity(low) - normalDensity(high) + kLargestSurprise * over) / mass;
  const double squares = within + low * normalDensity(low) - high * normalDensity(high);
  const double product = -kLargestFall * (normalDensity(from) - normalDensity(low)) + squares +
                         kLargestSurprise * (normalDensity(high) - normalDensity(to));
  return {mean, (kLargestFall * kLargestFall * under + squares + kLargestSurprise * kLargestSurprise * over) / mass,
          std::fmax(0, (product - mean * (normalDensity(from) - normalDensity(to))) / mass)};
}

// Files of current students alone have lost those who did well. Their earlier years are thinned in ways that cannot
// be undone, but the newest is thinned only by whether it met the rule.
double weightOf(const PastGrowth& past, Index test) {
  if (past.yearsAgo[test] >= kYears) return 0;
  return past.yearsAgo[test] == 0 ? 1 : past.wholeness;
}

class Regression {
 public:
  explicit Regression(const PastGrowth& past)
      : past_(past),
        years_(past.size() == 0 ? 1 : std::min<Index>(kYears, past.yearsAgo.maxCoeff() + 1)),
        batches_{{{.first = 0, .count = 1, .usualSd = 0.25},
                  {.first = 1, .count = 2, .usualSd = 0.1},
                  {.first = kFirstGrade, .count = kGrades, .usualSd = 0.15},
                  {.first = kFirstSlope, .count = kGrades, .usualSd = 0.07},
                  {.first = kFirstYear, .count = years_, .usualSd = 0.12},
                  {.first = kFirstYear + years_, .count = years_ * kGrades, .usualSd = 0.07}}},
        schools_{.first = 0, .count = past.schools(), .usualSd = 0.15},
        effects_(VectorXd::Zero(kFirstYear + years_ * (1 + kGrades))),
        schoolEffects_(VectorXd::Zero(past.schools())),
        gradeTests_(VectorXd::Zero(kGrades)),
        schoolTests_(schoolEffects_),
        variances_(VectorXd::Constant(kGrades, kUsualVariance)) {
    for (Index test = 0; test < past.size(); ++test) {
      gradeTests_[past.grade[test]] += weightOf(past, test);
      schoolTests_[past.school[test]] += weightOf(past, test);
    }
    const auto allowance = [&](double students) { return std::sqrt(ownShare(students, past.smallestGroup)); };
    ofGrade_ = gradeTests_.unaryExpr(allowance);
    ofSchool_ = past.schoolSizes.unaryExpr(allowance);
  }

  // One step of Fisher scoring, and then of the variances.
  void improve();
  [[nodiscard]] Adjustment result() const;

 private:
  static constexpr Index kFirstGrade = 3;
  static constexpr Index kFirstSlope = kFirstGrade + kGrades;
  static constexpr Index kFirstYear = kFirstSlope + kGrades;
  // Of the reference's variance, what is left within one district, school and year.
  static constexpr double kUsualVariance = 0.9;

  [[nodiscard]] std::array<Term, 7> termsOf(Index test) const {
    const Index grade = past_.grade[test];
    const Index year = past_.yearsAgo[test];
    const double level = past_.level[test];
    return {{{0, 1},
             {1, level},
             {2, std::fmax(0, level)},
             {kFirstGrade + grade, ofGrade_[grade]},
             {kFirstSlope + grade, ofGrade_[grade] * level},
             {kFirstYear + year, 1},
             {kFirstYear + years_ + year * kGrades + grade, 1}}};
  }
  void updateScatter(const VectorXd& squares, const VectorXd& counts);

  const PastGrowth& past_;
  Index years_;
  std::array<Batch, 6> batches_;
  Batch schools_;
  VectorXd effects_;
  VectorXd schoolEffects_;
  VectorXd gradeTests_;
  VectorXd schoolTests_;
  VectorXd variances_;
  // What each effect is multiplied by.
  VectorXd ofGrade_;
  VectorXd ofSchool_;
  MatrixXd covariance_;
  // Each school's precision given the other effects, and a column per school: how its estimate falls with them.
  VectorXd schoolPrecisions_;
  MatrixXd schoolSlopes_;
};

void Regression::improve() {
  MatrixXd precision = MatrixXd::Zero(effects_.size(), effects_.size());
  VectorXd gradient = VectorXd::Zero(effects_.size());
  for (const Batch& batch : batches_) {
    precision.diagonal().segment(batch.first, batch.count).setConstant(1 / batch.variance);
    gradient.segment(batch.first, batch.count) = -effects_.segment(batch.first, batch.count) / batch.variance;
  }
  MatrixXd crossed = MatrixXd::Zero(effects_.size(), past_.schools());
  schoolPrecisions_.setConstant(past_.schools(), 1 / schools_.variance);
  VectorXd schoolGradient = -schoolEffects_ / schools_.variance;
  VectorXd squares = VectorXd::Zero(kGrades);
  VectorXd counts = squares;
  constexpr double kFar = 8;
  const Expected anywhere = expectedBetween(-kFar, kFar);

  for (Index test = 0; test < past_.size(); ++test) {
    const double weight = weightOf(past_, test);
    if (weight == 0) continue;
    const auto terms = termsOf(test);
    const int school = past_.school[test];
    const double sd = std::sqrt(variances_[past_.grade[test]]);
    double expected = ofSchool_[school] * schoolEffects_[school];
    for (const auto [column, value] : terms) expected += value * effects_[column];
    const double limited = std::clamp((past_.surprise[test] - expected) / sd, -kLargestFall, kLargestSurprise);
    Expected usual = anywhere;
    if (past_.wholeness < 1 && !isMissing(past_.threshold[test])) {
      // Given its side of the threshold, a score is the same whichever side the files lack.
      const double threshold = std::clamp((past_.threshold[test] - expected) / sd, -kFar / 2, kFar / 2);
      const bool isAbove = past_.surprise[test] >= past_.threshold[test];
      usual +=
          (1 - past_.wholeness) * (expectedBetween(isAbove ? threshold : -kFar, isAbove ? kFar : threshold) - usual);
    }
    squares[past_.grade[test]] += weight * limited * limited * sd * sd;
    counts[past_.grade[test]] += weight * usual[1];
    const double pull = weight * (limited - usual[0]) / sd;
    const double stiffness = weight * usual[2] / (sd * sd);
    for (const auto [column, value] : terms) {
      gradient[column] += pull * value;
      crossed(column, school) += stiffness * value * ofSchool_[school];
      for (const Term& other : terms) precision(other.column, column) += stiffness * value * other.value;
    }
    schoolGradient[school] += pull * ofSchool_[school];
    schoolPrecisions_[school] += stiffness * ofSchool_[school] * ofSchool_[school];
  }

  // A state has thousands of schools, so they are eliminated one by one.
  schoolSlopes_ = crossed * schoolPrecisions_.cwiseInverse().asDiagonal();
  for (Index school = 0; school < past_.schools(); ++school) {
    if (ofSchool_[school] == 0) continue;
    precision -= schoolSlopes_.col(school).lazyProduct(crossed.col(school).transpose());
    gradient -= schoolSlopes_.col(school) * schoolGradient[school];
  }
  covariance_ = invertPositiveDefinite(std::move(precision)).matrix;
  const VectorXd step = covariance_.lazyProduct(gradient);
  effects_ += step;
  schoolEffects_ += schoolGradient.cwiseQuotient(schoolPrecisions_) - schoolSlopes_.transpose().lazyProduct(step);
  requireNumerically(effects_.allFinite(), "the surprises give no adjustment");

  // The district's own shift and slopes are too few to tell their variance.
  for (Batch& batch : std::span(batches_).subspan(2)) {
    batch.update(effects_.segment(batch.first, batch.count).squaredNorm(),
                 (1 - covariance_.diagonal().segment(batch.first, batch.count).array() / batch.variance).sum());
  }
  schools_.update(schoolEffects_.squaredNorm(), (1 - schoolPrecisions_.array().inverse() / schools_.variance).sum());
  updateScatter(squares, counts);
}

void Regression::updateScatter(const VectorXd& squares, const VectorXd& counts) {
  // The tests that the usual variance counts for in the district's, and the district's in a grade's.
  constexpr double kUsualTests = 100;
  const double overall = (squares.sum() + kUsualTests * kUsualVariance) / (counts.sum() + kUsualTests);
  const Eigen::ArrayXd share = ofGrade_.array().square();
  variances_ = (share * squares.array() + kUsualTests * overall) / (share * counts.array() + kUsualTests);
}

Adjustment Regression::result() const {
  constexpr double kSchoolYearSd = 0.1;
  // What is unsure of the mean student's shift, and beyond it of one grade's and one school's.
  VectorXd meanStudent = VectorXd::Unit(effects_.size(), 0);
  const double tests = std::fmax(1, gradeTests_.sum());
  meanStudent.segment(kFirstGrade, kGrades) = ofGrade_.cwiseProduct(gradeTests_) / tests;
  const VectorXd ofGrades = meanStudent;
  meanStudent -= schoolSlopes_.lazyProduct(ofSchool_.cwiseProduct(schoolTests_) / tests);
  const double district = meanStudent.dot(covariance_.lazyProduct(meanStudent));
  double grade = 0;
  for (Index one = 0; one < kGrades; ++one) {
    VectorXd apart = VectorXd::Unit(effects_.size(), 0) - ofGrades;
    apart[kFirstGrade + one] += ofGrade_[one];
    const double unsure =
        apart.dot(covariance_.lazyProduct(apart)) + (1 - ofGrade_[one] * ofGrade_[one]) * batches_[2].variance;
    grade += unsure * (gradeTests_[one] + 1) / (gradeTests_.sum() + kGrades);
  }
  const Eigen::ArrayXd own = ofSchool_.array().square();
  const VectorXd schools = own / schoolPrecisions_.array() + (1 - own) * schools_.variance;
  const double year = district + batches_[4].variance;
  grade += batches_[5].variance;
  const double school = (schools.dot(schoolTests_) + schools_.variance) / (schoolTests_.sum() + 1);

  const VectorXd totals = variances_.array() + year + grade + school;
  const double total = totals.mean();
  return {.shifts = effects_[0] + ofGrade_.array() * effects_.segment(kFirstGrade, kGrades).array(),
          .slopes = effects_[1] + ofGrade_.array() * effects_.segment(kFirstSlope, kGrades).array(),
          .scatters = totals.cwiseSqrt(),
          .upperSlope = effects_[2],
          .schools = ofSchool_.cwiseProduct(schoolEffects_),
          .common = {.year = year / total,
                     .grade = grade / total,
                     .schoolYear = kSchoolYearSd * kSchoolYearSd / total,
                     .schools = schools / total}};
}

}  // namespace

void PastGrowth::check() const {
  require(threshold.size() == size() && level.size() == size() && grade.size() == size() && school.size() == size() &&
              yearsAgo.size() == size() && !surprise.hasNaN() && level.allFinite(),
          "each past test needs its surprise, threshold, level, grade, school and year");
  require(allWithin(grade, 0, kGrades) && schools() > 0 && schoolSizes.allFinite() && allWithin(school, 0, schools()) &&
              (yearsAgo.array() >= 0).all(),
          "a grade, school or year is out of range");
  require(wholeness >= 0 && wholeness <= 1 && smallestGroup > 0, "wholeness is a share, and a group has a size");
}

void Adjustment::check() const {
  require(shifts.size() == kGrades && slopes.size() == kGrades && scatters.size() == kGrades &&
              (scatters.array() > 0).all() && common.schools.size() == schools.size(),
          "an adjustment has an entry for each grade, and for each school");
}

Adjustment fitAdjustment(const PastGrowth& past) {
  constexpr int kSteps = 8;
  past.check();
  Regression regression(past);
  for (int step = 0; step < kSteps; ++step) regression.improve();
  return regression.result();
}

// Mallows's criterion for averaging two fits (Hansen 2007), within each grade and year: both have seen these tests,
// and neither knows a coming year. The likelihood that it gives the weight is averaged from 0 to 1.
double weighOwnForecaster(const PastGrowth& past, const Adjustment& adjustment, const VectorXd& own) {
  // About how many more coefficients the files' own forecaster has within a grade.
  constexpr double kMoreCoefficients = 12;
  // The weight sets in over about so many tests, since with few the own forecaster's long reach is untried.
  constexpr double kHalfTrustedTests = 100;
  constexpr Index kWeights = 101;
  past.check();
  adjustment.check();
  require(own.size() == past.size() && adjustment.schools.size() == past.schools(), "each test needs its own forecast");
  // A row per grade and year: the count, and the sums of the reference's miss and of the own forecaster's departure.
  Eigen::ArrayX3d cells = Eigen::ArrayX3d::Zero(kYears * kGrades, 3);
  double agreement = 0;
  double precision = 0;
  for (Index test = 0; test < past.size(); ++test) {
    if (!std::isfinite(own[test]) || past.yearsAgo[test] >= kYears) continue;
    const int grade = past.grade[test];
    const double expected = adjustment.shift(grade, past.school[test], past.level[test]);
    const auto apart = [&](double value) {
      return std::clamp((value - expected) / adjustment.scatters[grade], -kLargestSurprise, kLargestSurprise);
    };
    const double miss = apart(past.surprise[test]);
    const double departure = apart(own[test]);
    cells.row(past.yearsAgo[test] * kGrades + grade) += Eigen::Array3d(1, miss, departure);
    agreement += miss * departure;
    precision += departure * departure;
  }
  const auto tests = static_cast<double>(past.size());
  agreement -= (cells.col(1) * cells.col(2) / cells.col(0).max(1)).sum() +
               kMoreCoefficients * cells.col(0).sum() / std::fmax(1, tests);
  precision -= (cells.col(2).square() / cells.col(0).max(1)).sum();
  const Eigen::ArrayXd weights = Eigen::ArrayXd::LinSpaced(kWeights, 0, 1);
  const Eigen::ArrayXd logLikelihood = agreement * weights - precision * weights.square() / 2;
  const Eigen::ArrayXd likelihood = (logLikelihood - logLikelihood.maxCoeff()).exp();
  return past.wholeness * tests / (tests + kHalfTrustedTests) * (weights * likelihood).sum() / likelihood.sum();
}

}  // namespace exitcast
