#include "layout/tables/amounts.h"

#include <algorithm>
#include <ranges>

#include "layout/tables/columns.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kWidestGap = 4.5F;  // Two blank rows.
constexpr float kBlankLine = 1.2F;
constexpr float kInColumn = 1.5F;  // Between the ends of two amounts: a bracket or a note mark may hang out.
constexpr float kLargerType = 1.2F;

constexpr int kMostLabelLines = 6;  // Between two rows of amounts.
constexpr float kNumericShare = 0.4F;

bool is_value(const Phrase& phrase) { return phrase.content != Content::words; }
bool holds_amount(const Phrase& phrase) {
  return phrase.content == Content::number && !is_year(phrase.first_word);
}

class Ledger {
 public:
  explicit Ledger(const TableCandidate& candidate)
      : candidate_(candidate), numeric_(candidate.columns.size()) {
    const auto first = std::ranges::find_if(candidate.lines, holds_data);
    std::vector<int> values(numeric_.size()), all(numeric_.size());
    for (const TableLine& line : std::span(first, candidate.lines.end()))
      for (const Phrase& phrase : line.phrases) {
        values[phrase.last_column] += is_value(phrase);
        all[phrase.last_column] += line.is_divided();
      }
    for (std::size_t i = numeric_.size() - 1; i > 0; --i) {
      numeric_[i] = values[i] > kNumericShare * all[i];
      if (numeric_[i]) amounts_left_ = candidate.columns[i].left;
    }
  }

  bool has_amounts() const { return std::ranges::contains(numeric_, true); }

  // Each of its values stands in a column of amounts, and no words do.
  bool is_row(const TableLine& line) const {
    int previous = kNone;
    bool has_amount = false;
    for (const Phrase& phrase : line.phrases) {
      if (phrase.box.right < amounts_left_) continue;
      const int column = column_at(
          candidate_, std::max(phrase.box.center().x, phrase.box.right - kInColumn * candidate_.em));
      if (!numeric_[column] || phrase.content == Content::sign) continue;
      const Column& filled = candidate_.columns[column];
      if (phrase.content == Content::words && &phrase == line.phrases.data() &&
          column_at(candidate_, phrase.box.left) == 0)
        continue;
      if (!is_value(phrase) || column == std::exchange(previous, column) ||
          phrase.box.right > filled.right + kInColumn * candidate_.em || phrase.box.right < filled.left)
        return false;
      has_amount |= holds_amount(phrase);
    }
    return has_amount && line.is_divided();
  }

  // The label of a section, or a line of a row's label. A long one may run on over the amounts.
  bool is_label(const TableLine& line) const {
    const Phrase& first = line.phrases.front();
    const auto is_clear = [&](const Phrase& phrase) {
      return phrase.box.right < amounts_left_ + candidate_.em || phrase.content == Content::sign;
    };
    return first.caption == Caption::none && first.size < kLargerType * candidate_.em &&
           (std::ranges::all_of(line.phrases, is_clear) ||
            (!line.is_divided() && first.box.left < amounts_left_ && !first.in_paragraph &&
             !ends_sentence(first.last_word)));
  }

  // How many of the lines, which lead away from a row at `from`, belong with it.
  std::size_t count_rows(auto lines, Box from) const {
    std::size_t count = 0, seen = 0;
    for (const TableLine& line : lines) {
      if (-y_overlap(line.box, from) > kWidestGap * candidate_.em || ++seen > count + kMostLabelLines + 1)
        break;
      if (is_row(line))
        count = seen;
      else if (!is_label(line))
        break;
      from = line.box;
    }
    return count;
  }

  // How many of the lines, which lead up from the first row, reach to the top of the headings over the
  // amounts.
  std::size_t count_to_headings(auto lines, Box from) const {
    std::size_t count = 0, seen = 0;
    for (const TableLine& line : lines) {
      const float gap = (from.top - line.box.bottom) / candidate_.em;
      if (gap > (count > 0 ? kBlankLine : kWidestGap) || ++seen > count + kMostLabelLines) break;
      if (is_heading(line))
        count = seen;
      else if (count > 0 || !is_label(line))
        break;
      from = line.box;
    }
    return count;
  }

  // Text under the last amounts, unless it is the rest of their row.
  bool is_note(const TableLine& line, const TableLine& above) const {
    const Phrase& first = line.phrases.front();
    return !line.is_divided() && first.box.left < amounts_left_ &&
           (line.box.top - above.box.bottom > kBlankLine * candidate_.em || first.box.right > amounts_left_);
  }

  // After a blank line, words stand where amounts did, as the labels of an invoice's totals do.
  bool opens_other_table(const TableLine& line, const TableLine& above) const {
    const auto is_misplaced = [&](const Phrase& phrase) {
      return phrase.content == Content::words && phrase.first_column > 0 && numeric_[phrase.last_column];
    };
    return line.box.top - above.box.bottom > kBlankLine * candidate_.em &&
           std::ranges::any_of(line.phrases, is_misplaced) && holds_amount(line.phrases.back());
  }

  bool is_over_labels(const TableLine& line) const {
    return !line.is_divided() && line.box.left < amounts_left_ - kWidestGap * candidate_.em;
  }

  // It is centred, where a label would be flush.
  bool is_title(const TableLine& line) const {
    return line.box.left > candidate_.columns.front().left + kWidestGap * candidate_.em;
  }

 private:
  bool is_heading(const TableLine& line) const {
    const Phrase &first = line.phrases.front(), &last = line.phrases.back();
    return first.caption == Caption::none && last.box.left > amounts_left_ - kWidestGap * candidate_.em &&
           last.box.right > amounts_left_ && last.size < kLargerType * candidate_.em &&
           std::ranges::none_of(line.phrases, &Phrase::in_paragraph);
  }

  const TableCandidate& candidate_;
  std::vector<bool> numeric_;
  float amounts_left_ = 0;
};

// A sentence runs down the first column, past rows that have labels and amounts of their own.
bool has_prose_beside(const TableCandidate& candidate) {
  if (candidate.columns.size() != 3) return false;
  const Phrase* above = nullptr;
  int rows_beside = 0;
  for (const TableLine& line : candidate.lines) {
    const Phrase& first = line.phrases.front();
    const bool is_row = line.is_divided() && holds_amount(line.phrases.back()) &&
                        line.phrases.end()[-2].first_column == 1 &&
                        line.phrases.end()[-2].content == Content::words;
    rows_beside += is_row;
    if (!is_labelled(line)) continue;
    if (above && is_lower(first_code_point(first.first_word)) && ends_sentence(first.last_word) &&
        rows_beside > 1)
      return true;
    above = is_long(first) && is_upper(first_code_point(first.first_word)) ? &first : nullptr;
  }
  return false;
}

}  // namespace

Box extent_of_amounts(const TablePage& page, const TableCandidate& candidate) {
  Box box = candidate.area.box;
  if (has_prose_beside(candidate)) return {candidate.column_borders[1].at, box.top, box.right, box.bottom};
  const Ledger ledger(candidate);
  if (!ledger.has_amounts()) return box;
  const std::span lines = candidate.lines;
  const auto is_row = [&](const TableLine& line) { return ledger.is_row(line); };
  const auto first = std::ranges::find_if(lines, is_row);
  if (first == lines.end()) return box;
  const auto last = std::ranges::find_last_if(lines, is_row).begin();
  const float margin = candidate.em / 4;

  const auto below = page.lines_in({box.left, last->box.bottom, box.right, page.text_box.bottom});
  const std::size_t further = ledger.count_rows(std::views::all(below), last->box);
  const auto other = std::adjacent_find(
      last, lines.end(),
      [&](const TableLine& above, const TableLine& line) { return ledger.opens_other_table(line, above); });
  if (other != lines.end()) {
    box.bottom = other->box.bottom + margin;
  } else if (further > 0 && below[further - 1].middle() > box.bottom) {
    box.bottom = below[further - 1].box.bottom + margin;
  } else if (const auto note = std::adjacent_find(
                 last, lines.end(),
                 [&](const TableLine& above, const TableLine& line) { return ledger.is_note(line, above); });
             note != lines.end() && std::ranges::none_of(note + 1, lines.end(), &TableLine::is_divided)) {
    box.bottom = note->box.bottom + margin;
  }

  const auto above = page.lines_in({box.left, page.text_box.top, box.right, first->box.top});
  std::size_t earlier = ledger.count_rows(above | std::views::reverse, first->box);
  if (earlier > 0 || std::ranges::none_of(lines.begin(), first, &TableLine::is_divided))
    earlier += ledger.count_to_headings(above | std::views::reverse | std::views::drop(earlier),
                                        earlier > 0 ? above.end()[-earlier].box : first->box);
  if (earlier > 0 && above.end()[-earlier].middle() < box.top) {
    box.top = above.end()[-earlier].box.top - margin;
  } else {
    const std::span opening(lines.begin(),
                            std::ranges::find_if_not(lines.begin(), first, [&](const TableLine& line) {
                              return ledger.is_over_labels(line);
                            }));
    const auto title =
        std::ranges::find_last_if(opening, [&](const TableLine& line) { return ledger.is_title(line); });
    if (!title.empty()) box.top = title.front().box.bottom;
  }
  return box;
}

}  // namespace bifolio::layout::tables
