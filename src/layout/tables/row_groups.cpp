// The label of a group of rows is centred on them, or stands beside the first. Centring shows only when it
// accounts for every row between two rules, since any label is centred on something.
#include "layout/tables/row_groups.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::layout::tables {
namespace {

constexpr float kCentred = 0.4F;  // Ems.

// A row of the body, as its first column sees it.
struct Entry {
  int row = 0;
  CandidateCell* label = nullptr;
  Box values;
  bool named = false;     // Words in the second column tell it from the others of its group.
  bool bracketed = true;  // All its values are.
};

struct Group {
  CandidateCell* label = nullptr;
  int first_row = 0, last_row = 0;
};

// None unless each entry falls to a label.
std::vector<Group> centred_groups(std::span<const Entry> entries, float em) {
  std::vector<Group> groups;
  for (auto first = entries.begin(); first != entries.end();) {
    const auto labelled = std::ranges::find_if(first, entries.end(), &Entry::label);
    if (labelled == entries.end()) return {};
    const Box label = labelled->label->text_box();
    if (groups.empty() && label.top < first->values.top + kCentred * em) return {};
    const auto next = std::ranges::find_if(labelled + 1, entries.end(), &Entry::label);
    const auto last = std::find_if(labelled, next, [&](const Entry& entry) {
      return std::abs(unite(first->values, entry.values).center().y - label.center().y) < kCentred * em;
    });
    if (last == next) return {};
    groups.push_back({labelled->label, first->row, last->row});
    first = last + 1;
  }
  return groups;
}

// A row without a label belongs to the one above if it has the errors of its numbers, or has a name and lies
// between the same rules. Any other is more often a total.
std::vector<Group> hanging_groups(std::span<const Entry> entries) {
  if (!entries.front().label) return {};
  const bool one_label = std::ranges::none_of(entries.subspan(1), &Entry::label);
  const auto is_member = [&](const Entry& above, const Entry& entry) {
    return !entry.label &&
           ((one_label && above.named && entry.named) || (entry.bracketed && !above.bracketed));
  };
  std::vector<Group> groups;
  for (const auto group : entries | std::views::chunk_by(is_member))
    if (group.front().label) groups.push_back({group.front().label, group.front().row, group.back().row});
  return groups;
}

std::vector<Entry> entries_of(TableCandidate& candidate) {
  std::vector<Entry> entries(candidate.rows.size());
  for (auto&& [row, entry] : std::views::enumerate(entries)) entry.row = row;
  for (CandidateCell& cell : candidate.cells) {
    Entry& entry = entries[cell.first_row];
    if (cell.first_column == 0) entry.label = &cell;
    if (cell.first_column == 0) continue;
    entry.values = unite(entry.values, cell.text_box());
    entry.bracketed &= is_bracketed_number(cell.phrases.front());
    if (cell.first_column == 1) entry.named = cell.phrases.front().content == Content::words;
  }
  // What has a span already is settled.
  for (const CandidateCell& cell : candidate.cells) {
    if (cell.first_column > 0 || (cell.last_column == 0 && cell.last_row == cell.first_row)) continue;
    for (int row = cell.first_row; row <= cell.last_row; ++row) entries[row].values = {};
  }
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.row < candidate.heading_rows || entry.values.empty();
  });
  return entries;
}

}  // namespace

void span_row_groups(TableCandidate& candidate) {
  const auto adjoins = [&](const Entry& above, const Entry& entry) {
    return entry.row == above.row + 1 &&
           !candidate.rows[entry.row].above.is_drawn_at(candidate.columns.front().center());
  };
  const std::vector<Entry> entries = entries_of(candidate);
  for (const std::span<const Entry> band : entries | std::views::chunk_by(adjoins)) {
    std::vector<Group> groups = centred_groups(band, candidate.em);
    if (groups.empty()) groups = hanging_groups(band);
    for (const Group& group : groups) {
      group.label->first_row = group.first_row;
      group.label->last_row = group.last_row;
    }
  }
  sort_cells(candidate);
}

}  // namespace bifolio::layout::tables
