// A cell spreads sideways over a border that is ruled elsewhere but not beside it, over the columns that its
// text crosses, and in a header over the columns that it is centred on or underlined across. It spreads up
// and down over missing rules in the same way.
#include "layout/tables/cells.h"

#include <algorithm>
#include <cmath>

namespace bifolio::layout::tables {
namespace {

constexpr float kCentred = 1;         // Ems.
constexpr int kRowsWithoutRules = 3;  // This many labels in one ruled cell are rows, not a wrapped label.

constexpr float kMostlyMissing = 0.3F;  // A rule in a scan has gaps.

float row_bottom(const Draft& draft, std::size_t row) {
  return row + 1 < draft.rows.size() ? draft.rows[row + 1].above.at : draft.area.box.bottom;
}

std::vector<DraftCell> cells_in_row(const Draft& draft, int row) {
  std::vector<Phrase> phrases;
  for (const TextLine& line : draft.rows[row].lines) phrases.append_range(line.phrases);
  std::ranges::stable_sort(phrases, {}, &Phrase::first_column);
  std::vector<DraftCell> cells;
  for (const Phrase& phrase : phrases) {
    if (cells.empty() || phrase.first_column > cells.back().last_column) {
      cells.push_back({row, row, phrase.first_column, phrase.last_column, {}});
    }
    cells.back().last_column = std::max(cells.back().last_column, phrase.last_column);
    cells.back().phrases.push_back(phrase);
  }
  return cells;
}

// The columns that are free for a cell to spread over.
struct Room {
  int first = 0, last = 0;
};

// Alone between two rules, a cell fills the space.
void spread_between_rules(const Draft& draft, Room room, DraftCell& cell) {
  const float y = (draft.rows[cell.first_row].above.at + row_bottom(draft, cell.first_row)) / 2;
  const bool whole_band =
      draft.rows[cell.first_row].above.is_ruled() &&
      (cell.first_row + 1 == std::ssize(draft.rows) || draft.rows[cell.first_row + 1].above.is_ruled());
  const auto stops = [&](int border) {
    return border == 0 || border == std::ssize(draft.columns) ||
           draft.column_borders[border].is_drawn_at(y) ||
           (!draft.column_borders[border].is_ruled() && !whole_band);
  };
  int first = cell.first_column, last = cell.last_column;
  while (first >= room.first && !stops(first)) --first;
  while (last <= room.last && !stops(last + 1)) ++last;
  if (first < room.first || last > room.last) return;
  cell.first_column = first;
  cell.last_column = last;
}

void spread_heading(const Draft& draft, Room room, DraftCell& cell) {
  const float center = cell.text_box().center().x;
  const auto& columns = draft.columns;
  for (const Stroke& rule : draft.rows[cell.first_row + 1].above.strokes) {
    if (center < rule.from || center > rule.to) continue;
    const int first = std::ranges::lower_bound(columns, rule.from, {}, &Column::center) - columns.begin();
    const int last = std::ranges::upper_bound(columns, rule.to, {}, &Column::center) - columns.begin() - 1;
    if (first > last) continue;  // The rule is too short to reach the middle of any column.
    if (first < room.first || last > room.last || first > cell.last_column || last < cell.first_column)
      continue;
    cell.first_column = first;
    cell.last_column = last;
    return;
  }
  const auto off_center = [&](int first, int last) {
    return std::abs((columns[first].left + columns[last].right) / 2 - center);
  };
  if (cell.first_column == cell.last_column) return;
  const Room text{cell.first_column, cell.last_column};
  for (int first = text.first; first >= std::max(room.first, 1); --first) {
    for (int last = text.last; last <= room.last; ++last) {
      if (off_center(first, last) > kCentred * draft.em ||
          last - first <= cell.last_column - cell.first_column)
        continue;
      cell.first_column = first;
      cell.last_column = last;
    }
  }
}

void spread_sideways(const Draft& draft, std::span<DraftCell> row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Room room{i == 0 ? 0 : row[i - 1].last_column + 1, i + 1 == row.size()
                                                                 ? static_cast<int>(draft.columns.size()) - 1
                                                                 : row[i + 1].first_column - 1};
    if (draft.area.evidence == Evidence::grid) spread_between_rules(draft, room, row[i]);
    const bool group_label = row.size() == 1 && row[i].first_row + 1 < std::ssize(draft.rows);
    if (row[i].first_row + 1 < draft.heading_rows ||
        (group_label && row[i].last_column > row[i].first_column))
      spread_heading(draft, room, row[i]);
  }
}

// Which cell covers each position.
class Slots {
 public:
  explicit Slots(Draft& draft) : columns_(draft.columns.size()), cells_(draft.rows.size() * columns_) {
    for (DraftCell& cell : draft.cells) cover(cell);
  }

  DraftCell* at(int row, int column) const { return cells_[row * columns_ + column]; }
  void cover(DraftCell& cell) {
    for (int row = cell.first_row; row <= cell.last_row; ++row) {
      std::fill_n(&cells_[row * columns_ + cell.first_column], cell.last_column - cell.first_column + 1,
                  &cell);
    }
  }

 private:
  std::size_t columns_;
  std::vector<DraftCell*> cells_;
};

// The rows around a cell that no rule parts from it, and the cells of the same width in them.
struct Stack {
  int first_row = 0, last_row = 0;
  std::vector<DraftCell*> cells;
};

Stack stack_around(const Draft& draft, const Slots& slots, DraftCell& top) {
  const float left = draft.column_borders[top.first_column].at,
              right = draft.column_borders[top.last_column + 1].at;
  const auto is_open = [&](int border) {
    return border > 0 && border < std::ssize(draft.rows) &&
           draft.rows[border].above.share_drawn(left, right) < kMostlyMissing &&
           (border != draft.heading_rows ||
            (draft.area.evidence == Evidence::grid && draft.rows[border].above.is_ruled()));
  };
  const auto is_free = [&](int row) {
    for (int column = top.first_column; column <= top.last_column; ++column) {
      if (slots.at(row, column)) return false;
    }
    return true;
  };
  Stack stack{top.first_row, top.last_row, {&top}};
  while (is_open(stack.first_row) && is_free(stack.first_row - 1)) --stack.first_row;
  for (; is_open(stack.last_row + 1); ++stack.last_row) {
    DraftCell* below = slots.at(stack.last_row + 1, top.first_column);
    if (below && below->first_column == top.first_column && below->last_column == top.last_column) {
      stack.cells.push_back(below);
    } else if (!is_free(stack.last_row + 1)) {
      break;
    }
  }
  return stack;
}

bool is_one_cell(const Draft& draft, const Stack& stack) {
  if (stack.last_row < draft.heading_rows) return true;
  const auto inner = std::span(draft.rows).subspan(stack.first_row + 1, stack.last_row - stack.first_row);
  const bool ruled_beside = std::ranges::all_of(inner, [](const Row& row) { return row.above.is_ruled(); });
  if (stack.cells.size() == 1) {
    const float middle = (draft.rows[stack.first_row].above.at + row_bottom(draft, stack.last_row)) / 2;
    const DraftCell& cell = *stack.cells.front();
    return ruled_beside || (cell.first_column == 0 &&
                            std::abs(cell.text_box().center().y - middle) < kCentred * draft.em / 2);
  }
  if (!ruled_beside || draft.area.evidence != Evidence::grid) return false;
  const bool every_row = stack.cells.size() > inner.size() && stack.cells.size() >= kRowsWithoutRules;
  return !every_row && std::ranges::count_if(stack.cells, &DraftCell::is_number) < 2;
}

void spread_up_and_down(Draft& draft) {
  Slots slots(draft);
  std::vector<bool> seen(draft.cells.size());
  for (DraftCell& cell : draft.cells) {
    if (seen[&cell - draft.cells.data()]) continue;
    const Stack stack = stack_around(draft, slots, cell);
    for (const DraftCell* member : stack.cells) seen[member - draft.cells.data()] = true;
    if (!is_one_cell(draft, stack)) continue;
    for (DraftCell* member : std::span(stack.cells).subspan(1))
      cell.phrases.append_range(std::exchange(member->phrases, {}));
    cell.first_row = stack.first_row;
    cell.last_row = stack.last_row;
    slots.cover(cell);
  }
  std::erase_if(draft.cells, [](const DraftCell& cell) { return cell.phrases.empty(); });
}

}  // namespace

void find_cells(Draft& draft) {
  for (int row = 0; row < std::ssize(draft.rows); ++row) {
    std::vector<DraftCell> cells = cells_in_row(draft, row);
    spread_sideways(draft, cells);
    std::ranges::move(cells, std::back_inserter(draft.cells));
  }
  spread_up_and_down(draft);
  std::ranges::sort(draft.cells, {},
                    [](const DraftCell& cell) { return std::pair(cell.first_row, cell.first_column); });
}

}  // namespace bifolio::layout::tables
