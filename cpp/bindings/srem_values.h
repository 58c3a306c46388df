#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "bindings/convert.h"
#include "srem/fit/posterior.h"

namespace exitcast::js {

// `names` are in the enumeration's order.
template <class Enum>
Enum readEnum(const val& name, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, name.as<std::string>());
  require(found != names.end(), "unknown option");
  return static_cast<Enum>(found - names.begin());
}

inline Design readDesign(const val& design) {
  return {.distinct = readMatrix(design["distinct"]),
          .row = readInts(design["row"]),
          .intercepts = readCount(design["intercepts"])};
}

inline Occasions readOccasions(const val& occasions) {
  return {.time = readDoubles(occasions["time"]),
          .growth = readDesign(occasions["growth"]),
          .hazard = readDesign(occasions["hazard"]),
          .cut = readMatrix(occasions["cut"])};
}

inline Cohort readCohort(const val& cohort) {
  return {.firstRow = readInts(cohort["firstRow"]),
          .school = readInts(cohort["school"]),
          .schools = readCount(cohort["schools"]),
          .occasions = readOccasions(cohort["occasions"]),
          .scores = readMatrix(cohort["scores"]),
          .exited = readInts(cohort["exited"]),
          .errors = readMatrix(cohort["errors"]),
          .scoring = {.rule = readMatrix(cohort["scoring"]["rule"]),
                      .summary = readDoubles(cohort["scoring"]["summary"]),
                      .typicalErrors = readDoubles(cohort["scoring"]["typicalErrors"])}};
}

inline PredictionRequests readRequests(const val& requests) {
  return {.student = readInts(requests["student"]),
          .historyEnd = readInts(requests["historyEnd"]),
          .firstSpring = readInts(requests["firstSpring"]),
          .springs = readOccasions(requests["springs"])};
}

inline Model readModel(const val& model) {
  return {.hazard = model["hazard"].as<bool>(),
          .link = readEnum<Link>(model["link"], {"logit", "cloglog"}),
          .scoreTerm = readEnum<ScoreTerm>(model["scoreTerm"], {"none", "first_score", "met_rule", "score"}),
          .shared = readEnum<Shared>(model["shared"], {"none", "intercept", "interceptAndSlope"}),
          .randomSlopes = model["randomSlopes"].as<bool>(),
          .schoolEffects = model["schoolEffects"].as<bool>(),
          .priors = readEnum<Priors>(model["priors"], {"default", "study", "none"})};
}

inline Posterior readPosterior(const val& posterior) {
  return {.model = readModel(posterior["model"]),
          .scoreCentre = posterior["scoreCentre"].as<double>(),

          .parameters = readMatrix(posterior["parameters"]),
          .schoolEffects = readMatrix(posterior["schoolEffects"])};
}

}  // namespace exitcast::js
