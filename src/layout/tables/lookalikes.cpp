#include "layout/tables/lookalikes.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kDense = 0.7F,
                kFull = 0.9F;  // Of the positions. A chart has labels along its axes, and few between.
constexpr float kMostCells = 0.7F, kFewCells = 0.3F;   // Of a column, or of the lines.
constexpr float kCodeShare = 0.7F, kMathShare = 0.4F;  // Of the runs.
constexpr float kArtShare = 0.15F;                     // Of the area: ticks and icons in cells cover less.
constexpr std::size_t kPlainTable = 9;           // With this many cells and none missing, art is decoration.
constexpr float kWordSpace = 0.6F, kGutter = 2;  // Ems.
constexpr float kOffCentre = 0.2F;       // Of the width: how far from its middle two columns may meet.
constexpr std::size_t kMarksInCell = 4;  // Rounded corners, or an icon.
constexpr std::size_t kLabelRuns = 3;

bool is_label_column(const Cells& cells) {
  // What spans lies between the items.
  const auto spans = [](const CandidateCell* cell) { return cell->last_column > cell->first_column; };
  const auto is_label = [&](const CandidateCell* cell) {
    return spans(cell) ||
           (cell->phrases.front().runs.size() <= kLabelRuns && is_item_label(cell->first_word()));
  };
  const auto first = std::ranges::find_if_not(cells, spans);
  return first == cells.end() || (is_label(*first) && share(cells, is_label) > kMostCells);
}

// Prose that is cut into rows by what stands beside it has cells that begin in mid-sentence.
bool is_cut_prose(const Cells& cells) {
  const auto begins_lower = [](const CandidateCell* cell) {
    return is_lower(first_code_point(cell->first_word()));
  };
  return is_prose_column(cells) && share(cells, begins_lower) > kFewCells;
}

// A newspaper's lines are too short to look like prose, but are written down the column, in mid-sentence.
bool is_narrow_prose(const Cells& cells) {
  int carried_on = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Phrase &above = cells[i - 1]->phrases.back(), &line = cells[i]->phrases.front();
    carried_on += line.runs.size() > 1 && line.runs.front() == above.runs.back() + 1 &&
                  is_lower(first_code_point(line.first_word));
  }
  return carried_on > kFewCells * cells.size() + 1;
}

}  // namespace

bool is_chart(const TableFeatures& table) {
  const auto holds_it = [&](const Box& chart) {
    return share_inside(table.candidate.area.box, chart) > 0.5F;
  };
  return table.density() < kDense && std::ranges::any_of(table.rivals.charts, holds_it);
}

bool is_scanned_diagram(const TableFeatures& table) {
  const std::vector<CandidateCell>& cells = table.candidate.cells;
  const auto headings = std::ranges::count(cells, cells.front().first_row, &CandidateCell::first_row);
  return table.page.analysis.origin == Origin::ocr && table.caption == Caption::figure &&
         !table.ruled_header && table.density() < kDense && headings + 1 < std::ssize(table.columns);
}

bool is_code(const TableFeatures& table) {
  return (!table.numeric || table.candidate.heading_rows == 0) &&
         table.share_in_lines(&TextLine::fixed_pitch) > kCodeShare;
}

bool is_drawing(const TableFeatures& table) {
  const Box& box = table.candidate.area.box;
  float art = 0;
  const std::vector<Box> drawings = table.page.drawings_in(box);
  // A plotted curve may come in pieces too small to cover anything.
  if (drawings.size() > kMarksInCell * (table.candidate.cells.size() + kPlainTable)) return true;
  for (const Box& drawing : drawings) {
    // What surrounds the area is its background or its rounded frame.
    if (!drawing.grown(table.candidate.em, table.candidate.em).contains(box))
      art += intersect(drawing, box).area();
  }
  for (const Region& region : table.page.content.regions) {
    if (is_art(region)) art += intersect(region.box, box).area();
  }
  const bool full = table.density() > kFull && table.candidate.cells.size() >= kPlainTable;
  return art > kArtShare * box.area() && !full;
}

bool is_part_of_lines(const TableFeatures& table) {
  const TableCandidate& candidate = table.candidate;
  const Box& box = candidate.area.box;
  const bool broken_rules =
      candidate.area.evidence == Evidence::rules && table.page.analysis.origin == Origin::ocr;
  const auto beside = table.page.lines_in({table.page.text_box.left, box.top, box.left, box.bottom});
  const auto joined = std::ranges::count_if(beside, [&](const TableLine& line) {
    const Phrase& last = line.phrases.back();
    const float reach = broken_rules && line.is_divided() && !last.in_paragraph ? kGutter : kWordSpace;
    return !last.turned && box.left - last.box.right < reach * last.size;
  });
  return joined > kFewCells * candidate.lines.size();
}

bool is_prose_column(const Cells& cells) {
  float lines = 0, long_lines = 0;
  for (const CandidateCell* cell : cells) {
    lines += cell->phrases.size();
    long_lines += std::ranges::count_if(cell->phrases, is_long);
  }
  return long_lines > lines / 2;
}

bool is_running_text(const TableFeatures& table) {
  const auto& columns = table.columns;
  if (!table.ruled_header && !table.numeric && std::ranges::count_if(columns, is_narrow_prose) > 1)
    return true;
  if (std::ranges::none_of(columns, is_prose_column)) return false;
  const bool regular = table.ruled_header && table.divided_rows > 2 && table.density() > kFull;
  if (regular && std::ranges::none_of(columns, is_cut_prose)) return false;
  if (columns.size() == 2 && !table.numeric) return true;
  return is_prose_column(columns.back()) && std::ranges::all_of(columns, [&](const Cells& cells) {
           return is_prose_column(cells) || is_label_column(cells);
         });
}

bool is_broken_prose(const TableFeatures& table) {
  constexpr float kInked = 0.6F;  // Of the lines' length. The cells of a table leave more white.
  float phrases = 0, mid_sentence = 0, ink = 0, length = 0;
  for (const TableLine& line : table.candidate.lines) {
    length += line.box.width();
    for (const Phrase& phrase : line.phrases) {
      ++phrases;
      mid_sentence += is_lower(first_code_point(phrase.first_word));
      ink += phrase.box.width();
    }
  }
  return mid_sentence > phrases / 2 && ink > kInked * length;
}

bool is_parted_at_spaces(const TableFeatures& table) {
  constexpr float kWidestSpace = 0.75F;  // Ems.
  float gaps = 0, spaces = 0;
  for (const TableLine& line : table.candidate.lines) {
    for (const auto& [left, right] : line.phrases | std::views::pairwise) {
      ++gaps;
      spaces += right.box.left - left.box.right < kWidestSpace * left.size;
    }
  }
  return !table.numeric && spaces > kMostCells * gaps;
}

bool is_index(const TableFeatures& table) {
  const auto has_comma = [&](int id) { return table.page.content.runs[id].text.ends_with(','); };
  const auto is_entry = [&](const CandidateCell* cell) {
    const Phrase& last = cell->phrases.back();
    return is_digit(last_code_point(last.last_word)) && !is_year(last.last_word) && last.runs.size() > 1 &&
           has_comma(last.runs.end()[-2]);
  };
  return std::ranges::all_of(table.columns,
                             [&](const Cells& cells) { return share(cells, is_entry) > 0.5F; });
}

bool is_across_gutter(const TableFeatures& table) {
  const Box& box = table.candidate.area.box;
  if (table.ruled_header || table.density() > kDense) return false;
  return std::ranges::any_of(table.page.analysis.gutters(), [&](const Box& gutter) {
    return y_overlap(gutter, box) > box.height() - table.candidate.em &&
           std::abs(gutter.center().x - box.center().x) < kOffCentre * box.width() + gutter.width() / 2;
  });
}

bool is_list(const TableFeatures& table) {
  const auto& columns = table.columns;
  if (table.numeric) return false;
  const bool side_by_side = columns.size() == 4 && is_label_column(columns[0]) && is_label_column(columns[2]);
  return side_by_side || std::ranges::all_of(std::span(columns).first(columns.size() - 1), is_label_column);
}

bool is_contents(const TableFeatures& table) {
  int entries = 0, others = 0, previous = 0;
  for (const TableLine& line : table.candidate.lines) {
    std::string_view last = line.phrases.back().last_word;
    if (const auto leader = last.rfind(".."); leader != std::string_view::npos)
      last.remove_prefix(leader + 2);
    // Long titles wrap.
    if (!line.is_divided() || !is_digit(last_code_point(last))) continue;
    const bool after_title = line.phrases.back().content == Content::words ||
                             line.phrases.end()[-2].content == Content::words ||
                             (line.phrases.size() > 2 && line.phrases.end()[-2].content == Content::sign);
    int number = 0;
    const bool whole = std::from_chars(last.begin(), last.end(), number).ptr == last.end();
    ++(after_title && whole && std::exchange(previous, number) <= number ? entries : others);
  }
  return entries > 2 && entries > kMostCells * (entries + others) && 2 * entries > table.divided_rows;
}

bool is_formula(const TableFeatures& table) {
  const auto is_inside = [&](const Claim& formula) {
    return table.candidate.area.box.contains(formula.block.box.center());
  };
  return table.share_in_lines(&TextLine::math) > kMathShare ||
         (table.density() < kDense && std::ranges::any_of(table.rivals.formulas, is_inside));
}

}  // namespace bifolio::layout::tables
