#pragma once

#include "bindings/convert.h"
#include "evaluation/roc.h"

namespace exitcast::js {

inline val write(const Discrimination& result) {
  return object({{"auc", val(result.auc)},
                 {"tpr", val(result.tpr)},
                 {"tnr", val(result.tnr)},
                 {"accuracy", val(result.accuracy)},
                 {"brier", val(result.brier)},
                 {"exits", val(result.events)},
                 {"stays", val(result.nonEvents)},
                 {"truePositives", write(result.truePositives)},
                 {"falsePositives", write(result.falsePositives)}});
}

}  // namespace exitcast::js
