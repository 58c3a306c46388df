#pragma once

#include "irt/items.h"

namespace exitcast::irt {

// A row per category, a column per ability. An item on several dimensions has them all at that ability.
RowMatrix categoryCurves(const Item& item, const VectorXd& abilities);

// A row per dimension, a column per ability. The other dimensions are where that ability leads one to expect them.
RowMatrix informationCurves(const ItemBank& bank, const VectorXd& abilities);

}  // namespace exitcast::irt
