#include "layout/tables/reach.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/tables/columns.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kNextLine = 1.3F;   // Less than a blank line.
constexpr float kUnderHeader = 2;   // A blank line and a rule.
constexpr float kSearchDepth = 20;  // The tallest header.
constexpr float kCellPadding = 0.7F;
constexpr float kSideSlack = 1.5F;
constexpr float kWordSpace = 0.4F;
constexpr float kSameBaseline = 0.3F;
constexpr float kNoteWidth = 20;  // Longer than the label of a total.

constexpr float kLabelledShare = 0.6F;   // Of the lines: headings have no labels.
constexpr float kSameSize = 1.2F;        // Larger type is a heading of the document.
constexpr std::size_t kRulesInText = 2;  // A title and a subtitle have one between them.

// How many columns of the table the phrase runs through.
int columns_crossed(const TableCandidate& candidate, const Phrase& phrase) {
  return std::ranges::count_if(candidate.columns, [&](const Column& column) {
    return std::min(column.right, phrase.box.right) > std::max(column.left, phrase.box.left);
  });
}

// A paragraph is a cell if it keeps to a column of descriptions.
bool is_description(const TableCandidate& candidate, const Phrase& phrase) {
  const int column = column_at(candidate, phrase.box.center().x);
  const auto describes = [&](const Phrase& cell) { return cell.in_paragraph && cell.first_column == column; };
  return candidate.columns.size() > 2 && columns_crossed(candidate, phrase) == 1 &&
         std::ranges::any_of(candidate.lines | std::views::transform(&TableLine::phrases) | std::views::join,
                             describes);
}

bool could_belong(const TableCandidate& candidate, const TableLine& line) {
  const Box sides = candidate.area.box.grown(kSideSlack * candidate.em, 0);
  return line.phrases.front().caption == Caption::none && line.box.left > sides.left &&
         line.box.right < sides.right &&
         std::ranges::none_of(
             line.phrases,
             [&](const Phrase& phrase) {
               return (phrase.in_paragraph && !is_description(candidate, phrase)) ||
                      phrase.size > kSameSize * candidate.em;
             });
}

bool fits_columns(const TableCandidate& candidate, const TableLine& line) {
  int previous = kNone;
  for (const Phrase& phrase : line.phrases) {
    const int column = column_at(candidate, phrase.box.center().x);
    if (column == previous || columns_crossed(candidate, phrase) > 1) return false;
    previous = column;
  }
  return true;
}

bool is_row(const TableCandidate& candidate, const TableLine& line) {
  return line.is_divided() && 2 * line.phrases.size() > candidate.columns.size() &&
         fits_columns(candidate, line);
}

// A line over the columns of values, unless it is a title centred on the whole table.
bool is_heading(const TableCandidate& candidate, const TableLine& line) {
  if (line.is_divided()) {
    const bool keeps_first_gutter = line.phrases[0].box.right < candidate.columns[1].left &&
                                    line.phrases[1].box.left > candidate.columns[0].right;
    if (keeps_first_gutter || fits_columns(candidate, line)) return true;
  }
  const bool title =
      !line.is_divided() && columns_crossed(candidate, line.phrases.front()) > 1 &&
      std::abs(line.box.center().x - candidate.area.box.center().x) < kSideSlack * candidate.em;
  return !title && line.box.left > candidate.columns.front().right &&
         line.box.right > candidate.columns[1].left;
}

// No rule parts the first numbers from the top.
bool lacks_header(const TableCandidate& candidate) {
  const auto data = std::ranges::find_if(candidate.lines, [&](const TableLine& line) {
    return holds_data(line) || holds_prices(line) ||
           (line.phrases.size() > 2 && line.phrases.back().content != Content::words);
  });
  return data != candidate.lines.end() &&
         between(candidate.area.strokes.horizontal, candidate.lines.front().middle(), data->middle()).empty();
}

float top_with_headings(const TablePage& page, const TableCandidate& candidate) {
  const Box& box = candidate.area.box;
  bool open = candidate.area.evidence == Evidence::alignment || lacks_header(candidate);
  float top = box.top, reached = box.top;
  const auto above = page.lines_in({box.left, box.top - kSearchDepth * candidate.em, box.right, box.top});
  for (const TableLine& line : above | std::views::reverse) {
    const float widest_gap = open && top == box.top ? kUnderHeader : kNextLine;
    if (reached - line.box.bottom > widest_gap * candidate.em || !could_belong(candidate, line)) break;
    if (is_lead_in(line) && line.box.left > candidate.columns.front().right) break;
    // Over a rule, a lone line at the right states the table's units.
    const bool units = !line.is_divided() && candidate.area.evidence != Evidence::alignment && top == box.top;
    if (is_row(candidate, line) || (open && !units && is_heading(candidate, line))) {
      top = line.box.top;
      open = true;
    } else if (!open || line.is_divided() || reached < top || !fits_columns(candidate, line)) {
      break;  // Only one label may stand between the headings and the first row.
    }
    reached = line.box.top;
  }
  return top;
}

// The last row of a page may have no rule under it. If its cells are centred, none of its lines fills it.
float bottom_with_open_row(const TablePage& page, const TableCandidate& candidate) {
  const Box& box = candidate.area.box;
  if (candidate.area.evidence != Evidence::rules || candidate.columns.size() < 3) return box.bottom;
  std::vector<bool> filled(candidate.columns.size());
  const float bottom = page.bottom_while(box, [&](const TableLine& line, float gap) {
    if (gap > kCellPadding * candidate.em || !could_belong(candidate, line) || !fits_columns(candidate, line))
      return false;
    for (const Phrase& phrase : line.phrases) filled[column_at(candidate, phrase.box.center().x)] = true;
    return true;
  });
  return std::ranges::contains(filled, false) ? box.bottom : bottom;
}

float bottom_with_last_rows(const TablePage& page, const TableCandidate& candidate) {
  const Box& box = candidate.area.box;
  return page.bottom_while(box, [&](const TableLine& line, float gap) {
    if (gap > kNextLine * candidate.em || !could_belong(candidate, line)) return false;
    const bool open =
        candidate.area.evidence == Evidence::alignment || line.box.top - gap > box.bottom + candidate.em / 2;
    const bool wrapped = open && gap < candidate.em / 2 && fits_columns(candidate, line) &&
                         (line.box.left > candidate.columns.front().right ||
                          is_lower(first_code_point(line.phrases.front().first_word)));
    TableLine placed = line;
    if (line.is_divided()) place_in_columns(page.content, candidate, placed);
    return wrapped || is_row(candidate, line) || is_row(candidate, placed);
  });
}

// Statements of account rule their amounts, and leave the labels of the rows outside.
float left_with_labels(const TablePage& page, const TableCandidate& candidate) {
  const Box& box = candidate.area.box;
  const auto beside = page.lines_in({page.text_box.left, box.top, box.left, box.bottom});
  float left = box.left;
  std::size_t labels = 0;
  for (const TableLine& line : beside) {
    const Phrase& label = line.phrases.back();
    if (label.in_paragraph || label.box.right > box.left - kWordSpace * candidate.em ||
        line.phrases.size() > 2)
      return box.left;
    const auto row = std::ranges::lower_bound(candidate.lines, line.middle() - kSameBaseline * candidate.em,
                                              {}, &TableLine::middle);
    labels += row != candidate.lines.end() && row->middle() < line.middle() + kSameBaseline * candidate.em &&
              row->phrases.front().content != Content::words &&
              (label.content == Content::words || is_year(label.first_word));
    left = std::min(left, label.box.left);
  }
  const std::size_t rows = std::max(beside.size(), candidate.lines.size() - 1);
  return labels > 1 && labels >= kLabelledShare * rows ? left : box.left;
}

}  // namespace

Box full_reach(const TablePage& page, const TableCandidate& candidate) {
  Box box = candidate.area.box;
  box.left = left_with_labels(page, candidate);
  box.top = top_with_headings(page, candidate);
  box.bottom = std::max(bottom_with_open_row(page, candidate), bottom_with_last_rows(page, candidate));
  return box;
}

Box without_caption_and_notes(const TablePage& page, const Area& area) {
  Box box = area.box;
  const auto inner = between(area.strokes.horizontal, box.top + page.em, box.bottom - page.em);
  if (inner.size() < 2) return box;
  const auto first = page.lines_in({box.left, box.top, box.right, inner.front().at});
  const auto last = page.lines_in({box.left, inner.back().at, box.right, box.bottom});
  const auto undivided = [](const TableLine& line) { return !line.is_divided(); };
  const auto long_line = [&](const TableLine& line) {
    return line.box.width() > std::max(kNoteWidth * page.em, box.width() / 2) &&
           line.box.left < box.left + kSideSlack * page.em;
  };
  if (!first.empty() && first.front().phrases.front().caption != Caption::none) box.top = inner.front().at;
  // A frame may take in the paragraph before its table, and on lined paper the rules begin with the text.
  const auto lines = page.lines_in(box);
  const std::span opening(lines.begin(), std::ranges::find_if_not(lines, undivided));
  const auto is_prose = [&](const TableLine& line) {
    return long_line(line) && line.phrases[0].in_paragraph;
  };
  if (area.evidence == Evidence::rules && opening.size() < lines.size() &&
      std::ranges::any_of(opening, long_line) &&
      (std::ranges::any_of(opening, is_prose) ||
       between(inner, box.top, opening.back().middle()).size() >= kRulesInText))
    box.top = opening.back().box.bottom;
  // A label with no rows under it heads what follows the table.
  const bool stray_label = area.evidence == Evidence::rules && last.size() == 1 &&
                           last[0].box.left < box.left + kSideSlack * page.em;
  if (std::ranges::all_of(last, undivided) && (stray_label || std::ranges::any_of(last, long_line)))
    box.bottom = inner.back().at;
  return box;
}

}  // namespace bifolio::layout::tables
