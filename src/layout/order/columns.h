// Whether what lies on the two sides of a gutter is read down or across.
#pragma once

#include "layout/order/gutters.h"

namespace bifolio::layout {

// Both sides are running text. Such columns are read down even where the producer wrote them row by row.
bool is_prose_on_both_sides(Items items, const Gutter& gutter);

// Whether the producer wrote most lines straight across the gutter.
bool is_written_across(Items items, const Gutter& gutter);

// False for labels and their values, entries and their page numbers, and other rows.
bool divides_columns(Items items, const Gutter& gutter);

// As wide as a line of the narrowest column.
bool is_wide(const Item& item);

inline bool is_left_of(const Item& item, const Gutter& gutter) { return item.box.left < gutter.left; }

}  // namespace bifolio::layout
