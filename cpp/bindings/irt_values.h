#pragma once

#include "bindings/convert.h"
#include "irt/calibration.h"
#include "irt/scoring.h"

namespace exitcast::js {

inline irt::TestDesign readTestDesign(const val& design) {
  irt::TestDesign result{readMatrix(design["loadings"]), readInts(design["categories"]), readInts(design["sameAs"]),
                         readInts(design["guessing"])};
  const Index items = result.loadings.rows();
  require(result.categories.size() == items && result.sameAs.size() == items && result.guessing.size() == items,
          "each item needs a place in the design");
  return result;
}

inline irt::ItemBank readBank(const val& bank) {
  irt::ItemBank result{{}, readDoubles(bank["means"]), readDoubles(bank["sds"]), readMatrix(bank["correlation"])};
  const val items = bank["items"];
  for (int index = 0; index < items["length"].as<int>(); ++index) {
    const val item = items[index];
    result.items.push_back(
        {readDoubles(item["slopes"]), readDoubles(item["intercepts"]), item["guessing"].as<double>()});
  }
  irt::requireValid(result);
  return result;
}

inline val writeBank(const irt::ItemBank& bank) {
  val items = val::array();
  for (const irt::Item& item : bank.items) {
    items.call<void>("push", object({{"slopes", write(item.slopes)},
                                     {"intercepts", write(item.intercepts)},
                                     {"guessing", val(item.guessing)}}));
  }
  return object({{"items", items},
                 {"means", write(bank.means)},
                 {"sds", write(bank.sds)},
                 {"correlation", writeMatrix(bank.correlation)}});
}

inline irt::Abilities readAbilities(const val& abilities) {
  irt::Abilities result{readMatrix(abilities["means"]), readMatrix(abilities["covariances"])};
  require(result.covariances.rows() == result.means.rows() &&
              result.covariances.cols() == result.means.cols() * result.means.cols(),
          "each student needs a covariance matrix");
  return result;
}

}  // namespace exitcast::js
