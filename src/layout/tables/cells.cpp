// A cell spreads sideways over a border that is ruled elsewhere but not beside it, over the columns that its
// text crosses, and in a header over the columns that it is centred on or underlined across. It spreads up
// and down over missing rules in the same way.
#include "layout/tables/cells.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::layout::tables {
namespace {

constexpr float kCentred = 1;         // Ems.
constexpr int kRowsWithoutRules = 3;  // This many labels in one ruled cell are rows, not a wrapped label.

constexpr float kMostlyMissing = 0.3F;  // A rule in a scan has gaps.

float row_bottom(const TableCandidate& candidate, std::size_t row) {
  return row + 1 < candidate.rows.size() ? candidate.rows[row + 1].above.at : candidate.area.box.bottom;
}

std::vector<CandidateCell> cells_in_row(const TableCandidate& candidate, int row) {
  std::vector<Phrase> phrases;
  for (const TableLine& line : candidate.rows[row].lines) phrases.append_range(line.phrases);
  std::ranges::stable_sort(phrases, {}, &Phrase::first_column);
  std::vector<CandidateCell> cells;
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
void spread_between_rules(const TableCandidate& candidate, Room room, CandidateCell& cell) {
  const float y = (candidate.rows[cell.first_row].above.at + row_bottom(candidate, cell.first_row)) / 2;
  const bool whole_band = candidate.rows[cell.first_row].above.is_ruled() &&
                          (cell.first_row + 1 == std::ssize(candidate.rows) ||
                           candidate.rows[cell.first_row + 1].above.is_ruled());
  // Where only the header has vertical rules, their absence from the body says nothing.
  const float top = cell.first_row < candidate.heading_rows
                        ? candidate.area.box.top
                        : candidate.rows[candidate.heading_rows].above.at + candidate.em / 2;
  const auto is_ruled = [&](const Border& border) {
    return std::ranges::any_of(border.strokes, [&](const Stroke& stroke) { return stroke.to > top; });
  };
  const auto stops = [&](int border) {
    return border == 0 || border == std::ssize(candidate.columns) ||
           candidate.column_borders[border].is_drawn_at(y) ||
           (!whole_band && !is_ruled(candidate.column_borders[border]));
  };
  int first = cell.first_column, last = cell.last_column;
  while (first >= room.first && !stops(first)) --first;
  while (last <= room.last && !stops(last + 1)) ++last;
  if (first < room.first || last > room.last) return;
  cell.first_column = first;
  cell.last_column = last;
}

void spread_heading(const TableCandidate& candidate, Room room, CandidateCell& cell) {
  const float center = cell.text_box().center().x;
  const auto& columns = candidate.columns;
  for (const Stroke& rule : candidate.rows[cell.first_row + 1].above.strokes) {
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
      if (off_center(first, last) > kCentred * candidate.em ||
          last - first <= cell.last_column - cell.first_column)
        continue;
      cell.first_column = first;
      cell.last_column = last;
    }
  }
}

void spread_sideways(const TableCandidate& candidate, std::span<CandidateCell> row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Room room{
        i == 0 ? 0 : row[i - 1].last_column + 1,
        i + 1 == row.size() ? static_cast<int>(candidate.columns.size()) - 1 : row[i + 1].first_column - 1};
    if (candidate.area.evidence == Evidence::grid) spread_between_rules(candidate, room, row[i]);
    const bool group_label = row.size() == 1 && row[i].first_row + 1 < std::ssize(candidate.rows);
    if (row[i].first_row + 1 < candidate.heading_rows ||
        (group_label && row[i].last_column > row[i].first_column))
      spread_heading(candidate, room, row[i]);
  }
}

// Which cell covers each position.
class Slots {
 public:
  explicit Slots(TableCandidate& candidate)
      : columns_(candidate.columns.size()), cells_(candidate.rows.size() * columns_) {
    for (CandidateCell& cell : candidate.cells) cover(cell);
  }

  CandidateCell* at(int row, int column) const { return cells_[row * columns_ + column]; }
  void cover(CandidateCell& cell) {
    for (int row = cell.first_row; row <= cell.last_row; ++row) {
      std::fill_n(&cells_[row * columns_ + cell.first_column], cell.last_column - cell.first_column + 1,
                  &cell);
    }
  }

 private:
  std::size_t columns_;
  std::vector<CandidateCell*> cells_;
};

// The upper lines of a group's heading span what its last line does, on which they are centred.
void spread_wrapped_headings(TableCandidate& candidate) {
  Slots slots(candidate);
  for (CandidateCell& cell : candidate.cells | std::views::reverse) {
    const int row = cell.first_row;
    if (row + 2 >= candidate.heading_rows) continue;
    const CandidateCell* below = slots.at(row + 1, cell.first_column);
    const float center = cell.text_box().center().x;
    if (!below || below->last_column < cell.last_column ||
        candidate.rows[row + 1].above.is_drawn_at(center) ||
        std::abs(below->text_box().center().x - center) > kCentred * candidate.em / 2)
      continue;
    const auto is_taken = [&](int column) { return slots.at(row, column) && slots.at(row, column) != &cell; };
    if (std::ranges::any_of(std::views::iota(below->first_column, below->last_column + 1), is_taken))
      continue;
    cell.first_column = below->first_column;
    cell.last_column = below->last_column;
    slots.cover(cell);
  }
}

// The rows around a cell that no rule parts from it, and the cells of the same width in them.
struct Stack {
  int first_row = 0, last_row = 0;
  std::vector<CandidateCell*> cells;
};

Stack stack_around(const TableCandidate& candidate, const Slots& slots, CandidateCell& top) {
  const float left = candidate.column_borders[top.first_column].at,
              right = candidate.column_borders[top.last_column + 1].at;
  const auto is_open = [&](int border) {
    return border > 0 && border < std::ssize(candidate.rows) &&
           candidate.rows[border].above.share_drawn(left, right) < kMostlyMissing &&
           (border != candidate.heading_rows ||
            (candidate.area.evidence == Evidence::grid && candidate.rows[border].above.is_ruled()));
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
    CandidateCell* below = slots.at(stack.last_row + 1, top.first_column);
    if (below && below->first_column == top.first_column && below->last_column == top.last_column) {
      stack.cells.push_back(below);
    } else if (!is_free(stack.last_row + 1)) {
      break;
    }
  }
  return stack;
}

bool is_one_cell(const TableCandidate& candidate, const Stack& stack) {
  if (stack.last_row < candidate.heading_rows) return true;
  const auto inner = std::span(candidate.rows).subspan(stack.first_row + 1, stack.last_row - stack.first_row);
  const bool ruled_beside = std::ranges::all_of(inner, [](const Row& row) { return row.above.is_ruled(); });
  if (stack.cells.size() == 1) {
    const float middle =
        (candidate.rows[stack.first_row].above.at + row_bottom(candidate, stack.last_row)) / 2;
    const CandidateCell& cell = *stack.cells.front();
    return ruled_beside || (cell.first_column == 0 &&
                            std::abs(cell.text_box().center().y - middle) < kCentred * candidate.em / 2);
  }
  if (!ruled_beside || candidate.area.evidence != Evidence::grid) return false;
  const bool every_row = stack.cells.size() > inner.size() && stack.cells.size() >= kRowsWithoutRules;
  return !every_row && std::ranges::count_if(stack.cells, &CandidateCell::is_number) < 2;
}

void spread_up_and_down(TableCandidate& candidate) {
  Slots slots(candidate);
  std::vector<bool> seen(candidate.cells.size());
  for (CandidateCell& cell : candidate.cells) {
    if (seen[&cell - candidate.cells.data()]) continue;
    const Stack stack = stack_around(candidate, slots, cell);
    for (const CandidateCell* member : stack.cells) seen[member - candidate.cells.data()] = true;
    if (!is_one_cell(candidate, stack)) continue;
    for (CandidateCell* member : std::span(stack.cells).subspan(1))
      cell.phrases.append_range(std::exchange(member->phrases, {}));
    cell.first_row = stack.first_row;
    cell.last_row = stack.last_row;
    slots.cover(cell);
  }
  std::erase_if(candidate.cells, [](const CandidateCell& cell) { return cell.phrases.empty(); });
}

}  // namespace

void find_cells(TableCandidate& candidate) {
  for (int row = 0; row < std::ssize(candidate.rows); ++row) {
    std::vector<CandidateCell> cells = cells_in_row(candidate, row);
    spread_sideways(candidate, cells);
    std::ranges::move(cells, std::back_inserter(candidate.cells));
  }
  spread_wrapped_headings(candidate);
  spread_up_and_down(candidate);
  sort_cells(candidate);
}

}  // namespace bifolio::layout::tables
