#include "srem/shared_integrals.h"

#include <algorithm>
#include <array>

#include "numerics/matrix.h"

namespace exitcast {
namespace {

// Sums are taken this many at a time, in SIMD registers.
constexpr int kChunk = 8;
using Chunk = Eigen::Matrix<double, kChunk, 1>;

// Under this the lattice is too fine to reach from one student to the next.
constexpr double kLeastVariance = 1e-4;

}  // namespace

void TabulatedIntegrator::forget() {
  for (Table& table : tables_) table.ready = false;
}

void TabulatedIntegrator::prepare(Table& table, const ExitHistory<double>& history) const {
  table.ready = true;
  table.stepInSds = direct_.stepInSds(history.variance);
  table.step = table.stepInSds * std::sqrt(history.variance);
  table.fallRatio = std::exp(-table.stepInSds * table.stepInSds);
  table.begin = table.end = 0;
  table.width = (integralSize(static_cast<int>(history.offsets.size())) + kChunk - 1) / kChunk * kChunk;
  table.nodes.resize(kNodes * table.width);
}

void TabulatedIntegrator::fillTo(Table& table, int node, const ExitHistory<double>& history) {
  const auto fill = [&](int at) {
    double* values = &table.nodes[at * table.width];
    std::fill_n(values, table.width, 0);
    const int fromZero = at - kNodes / 2;
    direct_.addNodeAt(history, fromZero * table.step, values);
  };
  if (table.begin == table.end) table.begin = table.end = node;
  while (node < table.begin) fill(--table.begin);
  while (node >= table.end) fill(table.end++);
}

bool TabulatedIntegrator::lookUp(Table& table, const ExitHistory<double>& history, double* integral) {
  if (!table.ready) prepare(table, history);
  const double position = (history.mean / table.step) + 0.5 * kNodes;
  if (std::isnan(position) || position < 1 || position > kNodes - 2) return false;
  const int centre = static_cast<int>(position);
  const double z = (centre - position) * table.stepInSds;

  std::array<double, kNodes> weights;
  const double centralDensity = table.stepInSds * normalDensity(z);
  const double firstFall = std::exp(-table.stepInSds * (z + 0.5 * table.stepInSds));
  double peak = 0;
  // Returns the last node that counts in one direction, or -1 if the table ends first.
  const auto walk = [&](int node, int direction, double density, double fall) {
    for (; node >= 0 && node < kNodes; node += direction) {
      if (node < table.begin || node >= table.end) fillTo(table, node, history);
      weights[node] = density;
      const double height = density * table.nodes[node * table.width];
      if (height <= negligible_ * peak) return node;
      peak = std::max(peak, height);
      density *= fall;
      fall *= table.fallRatio;
    }
    return -1;
  };
  const double backFall = table.fallRatio / firstFall;
  const int last = walk(centre, 1, centralDensity, firstFall);
  const int first = walk(centre - 1, -1, centralDensity * backFall, backFall * table.fallRatio);
  if (first < 0 || last <= centre) return false;

  const int periods = static_cast<int>(history.offsets.size());
  for (int start = 0; start < table.width; start += kChunk) {
    Chunk sums = Chunk::Zero();
    for (int node = first; node <= last; ++node)
      sums += weights[node] * Chunk::Map(&table.nodes[node * table.width + start]);
    const int count = std::min(kChunk, integralSize(periods) - start);
    for (int i = 0; i < count; ++i) integral[start + i] = sums[i];
  }
  ExitIntegrator<double>::takeLogs(integral, periods);
  return true;
}

void TabulatedIntegrator::integrate(int kind, const ExitHistory<double>& history, double* integral) {
  const bool tabulated =
      kind != kNoKind && history.variance > kLeastVariance && lookUp(tables_[kind], history, integral);
  if (!tabulated) direct_.integrate(history, integral);
}

void LinearisedIntegrator::linearise(const ExitHistory<Dual>& history) {
  const size_t periods = history.offsets.size();
  offsets_.resize(periods);
  integral_.resize(integralSize(static_cast<int>(periods)));
  for (size_t varied = 0; varied <= periods; ++varied) {
    const auto seed = [&](size_t input, Dual number) { return Dual(number.value, input == varied ? 1 : 0); };
    for (size_t period = 0; period < periods; ++period) offsets_[period] = seed(period, history.offsets[period]);
    exact_.integrate({.offsets = offsets_,
                      .endsInExit = history.endsInExit,
                      .mean = history.mean.value,
                      .variance = seed(periods, history.variance)},
                     integral_.data());
    if (varied == 0) {
      for (const Dual entry : integral_) tables_.push_back(entry.value);
    }
    for (const Dual entry : integral_) tables_.push_back(entry.tangent);
  }
}

void LinearisedIntegrator::integrate(size_t student, const ExitHistory<Dual>& history, Dual* integral) {
  if (start_[student] == kNotYet) {
    start_[student] = tables_.size();
    linearise(history);
  }
  const size_t periods = history.offsets.size();
  const int size = integralSize(static_cast<int>(periods));
  const double* table = &tables_[start_[student]];
  for (int entry = 0; entry < size; ++entry) integral[entry] = table[entry];
  for (size_t input = 0; input <= periods; ++input) {
    // Moving the mean is moving every offset.
    const double change =
        input < periods ? history.offsets[input].tangent + history.mean.tangent : history.variance.tangent;
    table += size;
    for (int entry = 0; entry < size; ++entry) integral[entry].tangent += change * table[entry];
  }
}

}  // namespace exitcast
