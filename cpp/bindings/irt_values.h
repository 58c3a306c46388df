#pragma once

#include "bindings/calls.h"
#include "irt/calibration.h"
#include "irt/scoring.h"

namespace exitcast::js {

inline void validate(const irt::TestDesign& design) {
  const Index items = design.loadings.rows();
  require(design.categories.size() == items && design.sameAs.size() == items && design.guessing.size() == items,
          "each item needs a place in the design");
}

inline void validate(const irt::Abilities& abilities) {
  require(abilities.covariances.rows() == abilities.means.rows() &&
              abilities.covariances.cols() == abilities.means.cols() * abilities.means.cols(),
          "each student needs a covariance matrix");
}

}  // namespace exitcast::js
