#pragma once

#include <cstdint>

#include "numerics/progress.h"
#include "srem/predict/student_curves.h"

namespace exitcast {

// Each informative row's hazard, with the student's effects drawn given all of that student's scores and
// outcomes. These have seen the outcome that they describe: they measure fit, and are no forecast.
struct FittedHazards {
  VectorXi rows;
  // A column per draw.
  Eigen::MatrixXf hazards;
};

FittedHazards fittedHazards(const Cohort& cohort, const Posterior& posterior, std::uint64_t seed,
                            const Progress& progress = ignoreProgress);

// Visits each student who has records, with their whole history selected in `students`.
void forEachWithOutcomes(const Cohort& cohort, const ExitRecords& records, StudentCurves& students,
                         const Progress& progress, const std::function<void(Index student)>& visit);

}  // namespace exitcast
