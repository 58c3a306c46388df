#pragma once

#include "bindings/convert.h"
#include "evaluation/leave_one_out.h"
#include "evaluation/roc.h"

namespace exitcast::js {

inline val writeRange(const Range& range) {
  return object({{"estimate", val(range.estimate)}, {"low", val(range.low)}, {"high", val(range.high)}});
}

inline val write(const Total& total) {
  return object({{"estimate", val(total.estimate)}, {"se", val(total.standardError)}});
}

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
