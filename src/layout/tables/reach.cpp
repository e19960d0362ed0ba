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
constexpr float kSideSlack = 1.5F;
constexpr float kWordSpace = 0.4F;
constexpr float kSameBaseline = 0.3F;
constexpr float kNoteWidth = 20;  // Longer than the label of a total.

constexpr float kLabelledShare = 0.6F;   // Of the lines: headings have no labels.
constexpr float kSameSize = 1.2F;        // Larger type is a heading of the document.
constexpr std::size_t kRulesInText = 2;  // A title and a subtitle have one between them.

// How many columns of the table the phrase runs through.
int columns_crossed(const Draft& draft, const Phrase& phrase) {
  return std::ranges::count_if(draft.columns, [&](const Column& column) {
    return std::min(column.right, phrase.box.right) > std::max(column.left, phrase.box.left);
  });
}

bool could_belong(const Sheet& sheet, const Draft& draft, const TextLine& line) {
  const Box sides = draft.area.box.grown(kSideSlack * draft.em, 0);
  return caption_in(sheet.page, line.phrases.front().runs) == Caption::none && line.box.left > sides.left &&
         line.box.right < sides.right &&
         std::ranges::none_of(
             line.phrases,
             [&](const Phrase& phrase) { return phrase.in_paragraph || phrase.size > kSameSize * draft.em; });
}

bool fits_columns(const Draft& draft, const TextLine& line) {
  int previous = kNone;
  for (const Phrase& phrase : line.phrases) {
    const int column = column_at(draft, phrase.box.center().x);
    if (column == previous || columns_crossed(draft, phrase) > 1) return false;
    previous = column;
  }
  return true;
}

bool is_row(const Draft& draft, const TextLine& line) {
  return line.is_divided() && 2 * line.phrases.size() > draft.columns.size() && fits_columns(draft, line);
}

// A line over the columns of values, unless it is a title centred on the whole table.
bool is_heading(const Draft& draft, const TextLine& line) {
  if (line.is_divided()) {
    const bool keeps_first_gutter = line.phrases[0].box.right < draft.columns[1].left &&
                                    line.phrases[1].box.left > draft.columns[0].right;
    if (keeps_first_gutter || fits_columns(draft, line)) return true;
  }
  const bool title = !line.is_divided() && columns_crossed(draft, line.phrases.front()) > 1 &&
                     std::abs(line.box.center().x - draft.area.box.center().x) < kSideSlack * draft.em;
  return !title && line.box.left > draft.columns.front().right;
}

// No rule parts the first numbers from the top.
bool lacks_header(const Draft& draft) {
  const auto data = std::ranges::find_if(draft.lines, [&](const TextLine& line) {
    return holds_data(line) || (line.phrases.size() > 2 && line.phrases.back().content != Content::words);
  });
  return data != draft.lines.end() &&
         between(draft.area.strokes.horizontal, draft.lines.front().middle(), data->middle()).empty();
}

float top_with_headings(const Sheet& sheet, const Draft& draft) {
  const Box& box = draft.area.box;
  bool open = draft.area.evidence == Evidence::alignment || lacks_header(draft);
  float top = box.top, reached = box.top;
  const auto above = sheet.lines_in({box.left, box.top - kSearchDepth * draft.em, box.right, box.top});
  for (const TextLine& line : above | std::views::reverse) {
    const float widest_gap = open && top == box.top ? kUnderHeader : kNextLine;
    if (reached - line.box.bottom > widest_gap * draft.em || !could_belong(sheet, draft, line)) break;
    // Over a rule, a lone line at the right states the table's units.
    const bool units = !line.is_divided() && draft.area.evidence != Evidence::alignment && top == box.top;
    if (is_row(draft, line) || (open && !units && is_heading(draft, line))) {
      top = line.box.top;
      open = true;
    } else if (!open || line.is_divided() || reached < top || !fits_columns(draft, line)) {
      break;  // Only one label may stand between the headings and the first row.
    }
    reached = line.box.top;
  }
  return top;
}

float bottom_with_last_rows(const Sheet& sheet, const Draft& draft) {
  const Box& box = draft.area.box;
  return sheet.bottom_while(box, [&](const TextLine& line, float gap) {
    if (gap > kNextLine * draft.em || !could_belong(sheet, draft, line)) return false;
    const bool open =
        draft.area.evidence == Evidence::alignment || line.box.top - gap > box.bottom + draft.em / 2;
    const bool wrapped = open && gap < draft.em / 2 && fits_columns(draft, line) &&
                         (line.box.left > draft.columns.front().right ||
                          is_lower(first_code_point(line.phrases.front().first_word)));
    return wrapped || is_row(draft, line);
  });
}

// Statements of account rule their figures, and leave the labels of the rows outside.
float left_with_labels(const Sheet& sheet, const Draft& draft) {
  const Box& box = draft.area.box;
  const auto beside = sheet.lines_in({sheet.text_box.left, box.top, box.left, box.bottom});
  float left = box.left;
  std::size_t labels = 0;
  for (const TextLine& line : beside) {
    const Phrase& label = line.phrases.back();
    if (label.in_paragraph || label.box.right > box.left - kWordSpace * draft.em || line.phrases.size() > 2)
      return box.left;
    const auto row = std::ranges::lower_bound(draft.lines, line.middle() - kSameBaseline * draft.em, {},
                                              &TextLine::middle);
    labels += row != draft.lines.end() && row->middle() < line.middle() + kSameBaseline * draft.em &&
              row->phrases.front().content != Content::words && label.content == Content::words;
    left = std::min(left, label.box.left);
  }
  const std::size_t rows = std::max(beside.size(), draft.lines.size() - 1);
  return labels > 1 && labels >= kLabelledShare * rows ? left : box.left;
}

}  // namespace

Box full_reach(const Sheet& sheet, const Draft& draft) {
  Box box = draft.area.box;
  if (draft.area.evidence != Evidence::alignment) box.left = left_with_labels(sheet, draft);
  box.top = top_with_headings(sheet, draft);
  box.bottom = bottom_with_last_rows(sheet, draft);
  return box;
}

Box without_caption_and_notes(const Sheet& sheet, const Area& area) {
  Box box = area.box;
  const auto inner = between(area.strokes.horizontal, box.top + sheet.em, box.bottom - sheet.em);
  if (inner.size() < 2) return box;
  const auto first = sheet.lines_in({box.left, box.top, box.right, inner.front().at});
  const auto last = sheet.lines_in({box.left, inner.back().at, box.right, box.bottom});
  const auto undivided = [](const TextLine& line) { return !line.is_divided(); };
  const auto long_line = [&](const TextLine& line) {
    return line.box.width() > std::max(kNoteWidth * sheet.em, box.width() / 2) &&
           line.box.left < box.left + kSideSlack * sheet.em;
  };
  if (!first.empty() && caption_in(sheet.page, first.front().phrases.front().runs) != Caption::none)
    box.top = inner.front().at;
  // On lined paper the rules begin with the text, long before the table.
  const auto lines = sheet.lines_in(box);
  const std::span opening(lines.begin(), std::ranges::find_if_not(lines, undivided));
  if (area.evidence == Evidence::rules && opening.size() < lines.size() &&
      std::ranges::any_of(opening, long_line) &&
      between(inner, box.top, opening.back().middle()).size() >= kRulesInText)
    box.top = opening.back().box.bottom;
  // A label with no rows under it heads what follows the table.
  const bool stray_label = area.evidence == Evidence::rules && last.size() == 1 &&
                           last[0].box.left < box.left + kSideSlack * sheet.em;
  if (std::ranges::all_of(last, undivided) && (stray_label || std::ranges::any_of(last, long_line)))
    box.bottom = inner.back().at;
  return box;
}

}  // namespace bifolio::layout::tables
