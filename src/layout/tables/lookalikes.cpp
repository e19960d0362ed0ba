#include "layout/tables/lookalikes.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kMost = 0.7F;
constexpr float kArtShare = 0.15F;  // Of the area: ticks and icons in cells cover less.
constexpr float kNearlyAll = 0.9F;
constexpr std::size_t kPlainTable = 9;  // With this many cells and none missing, art is decoration.
constexpr float kSparse = 0.5F;         // A chart has labels along its axes, and little between them.
constexpr float kMathShare = 0.25F;
constexpr float kProseWidth = 11;   // Ems.
constexpr float kWordSpace = 0.6F;  // Ems.
constexpr float kGutter = 2;
constexpr float kOffCentre = 0.2F;       // Of the width: how far from its middle two columns may meet.
constexpr std::size_t kMarksInCell = 4;  // Rounded corners, or an icon.
constexpr std::size_t kLabelRuns = 3;
constexpr std::size_t kMostBars = 400;  // Enough to tell a chart by.

bool is_label_column(const Cells& cells) {
  // What spans lies between the items.
  const auto spans = [](const DraftCell* cell) { return cell->last_column > cell->first_column; };
  const auto is_label = [&](const DraftCell* cell) {
    return spans(cell) ||
           (cell->phrases.front().runs.size() <= kLabelRuns && is_item_label(cell->first_word()));
  };
  const auto first = std::ranges::find_if_not(cells, spans);
  return first == cells.end() || (is_label(*first) && share(cells, is_label) > kMost);
}

// Prose that is cut into rows by what stands beside it has cells that begin in mid-sentence.
bool is_cut_prose(const Cells& cells) {
  const auto begins_lower = [](const DraftCell* cell) {
    return is_lower(first_code_point(cell->first_word()));
  };
  return is_prose_column(cells) && share(cells, begins_lower) > 1 - kMost;
}

// The labels of a vertical axis fall in equal steps.
bool is_axis(const Cells& cells) {
  std::vector<double> values;
  for (const DraftCell* cell : cells) {
    const std::string word(cell->first_word());
    if (cell->is_number()) values.push_back(std::strtod(word.c_str(), nullptr));
  }
  if (values.size() < 3 || values[1] >= values[0]) return false;
  const double step = values[0] - values[1];
  return std::ranges::all_of(values | std::views::pairwise_transform(std::minus{}),
                             [&](double fall) { return std::abs(fall - step) < step / 100; });
}

// Shading in a table lies behind text or spans it; a chart's bars stand free.
bool has_bars(const Survey& survey) {
  const Box& box = survey.draft.area.box;
  std::size_t inside = 0, bars = 0;
  for (const Fill& fill : survey.sheet.fills_in(box)) {
    if (!box.contains(fill.box) || fill.box.width() > kNearlyAll * box.width() || ++inside > kMostBars)
      continue;
    bars += std::ranges::none_of(survey.draft.cells, [&](const DraftCell& cell) {
      return fill.box.contains(cell.phrases.front().box.center());
    });
  }
  return bars > 2 && bars > kMost * std::min(inside, kMostBars);
}

// Pixels do not show which lines are curves or arrows. What is left to go by is a figure's caption on a
// sparse grid that has no headings.
bool is_scanned_diagram(const Survey& survey) {
  const auto headings =
      std::ranges::count(survey.draft.cells, survey.draft.cells.front().first_row, &DraftCell::first_row);
  return !survey.page.scanned_lines.empty() && survey.caption == Caption::other && !survey.ruled_header &&
         survey.density() < kMost && headings + 1 < std::ssize(survey.columns);
}

}  // namespace

bool is_drawing(const Survey& survey) {
  const Box& box = survey.draft.area.box;
  float art = 0;
  const std::vector<Box> drawings = survey.sheet.drawings_in(box);
  // A plotted curve may come in pieces too small to cover anything.
  if (drawings.size() > kMarksInCell * (survey.draft.cells.size() + kPlainTable)) return true;
  for (const Box& drawing : drawings) {
    // What surrounds the area is its background or its rounded frame.
    if (!drawing.grown(survey.draft.em, survey.draft.em).contains(box)) art += intersect(drawing, box).area();
  }
  for (const Region& region : survey.page.regions) {
    if (is_art(region)) art += intersect(region.box, box).area();
  }
  const bool full = survey.density() > kNearlyAll && survey.draft.cells.size() >= kPlainTable;
  return (art > kArtShare * box.area() && !full) || is_scanned_diagram(survey) ||
         (survey.density() < kMost && is_axis(survey.columns.front())) ||
         (survey.density() < kSparse && has_bars(survey));
}

bool is_part_of_lines(const Survey& survey) {
  const Draft& draft = survey.draft;
  const Box& box = draft.area.box;
  const bool broken_rules = draft.area.evidence == Evidence::rules && !survey.page.scanned_lines.empty();
  const auto beside = survey.sheet.lines_in({survey.sheet.text_box.left, box.top, box.left, box.bottom});
  const auto joined = std::ranges::count_if(beside, [&](const TextLine& line) {
    const Phrase& last = line.phrases.back();
    const float reach = broken_rules && line.is_divided() && !last.in_paragraph ? kGutter : kWordSpace;
    return !last.turned && box.left - last.box.right < reach * last.size;
  });
  return joined > (1 - kMost) * draft.lines.size();
}

bool is_prose_column(const Cells& cells) {
  float lines = 0, long_lines = 0;
  for (const DraftCell* cell : cells) {
    lines += cell->phrases.size();
    long_lines += std::ranges::count_if(
        cell->phrases, [](const Phrase& phrase) { return phrase.box.width() > kProseWidth * phrase.size; });
  }
  return long_lines > lines / 2;
}

bool is_running_text(const Survey& survey) {
  const auto& columns = survey.columns;
  if (std::ranges::none_of(columns, is_prose_column)) return false;
  const bool regular = survey.ruled_header && survey.divided_rows > 2 && survey.density() > kNearlyAll;
  if (regular && std::ranges::none_of(columns, is_cut_prose)) return false;
  if (columns.size() == 2 && !survey.figures) return true;
  return is_prose_column(columns.back()) && std::ranges::all_of(columns, [&](const Cells& cells) {
           return is_prose_column(cells) || is_label_column(cells);
         });
}

bool is_across_gutter(const Survey& survey) {
  const Draft& draft = survey.draft;
  const Box& box = draft.area.box;
  if (survey.ruled_header || survey.density() > kMost) return false;
  const auto is_clear_at = [&](float x) {
    const auto crosses = [&](const DraftCell& cell) {
      return cell.text_box().left < x && x < cell.text_box().right;
    };
    return std::abs(x - box.center().x) < kOffCentre * box.width() &&
           std::ranges::none_of(draft.cells, crosses);
  };
  return std::ranges::any_of(
      survey.sheet.phrases_in(box.grown(draft.em, kWidestRowGap * draft.em)), [&](const Phrase& line) {
        const Box edges = line.box.grown(draft.em / 2, 0);
        return line.in_paragraph && (is_clear_at(edges.left) || is_clear_at(edges.right));
      });
}

bool is_list(const Survey& survey) {
  const auto& columns = survey.columns;
  if (survey.figures) return false;
  const bool side_by_side = columns.size() == 4 && is_label_column(columns[0]) && is_label_column(columns[2]);
  return side_by_side || std::ranges::all_of(std::span(columns).first(columns.size() - 1), is_label_column);
}

bool is_contents(const Survey& survey) {
  int entries = 0, others = 0, previous = 0;
  for (const TextLine& line : survey.draft.lines) {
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
  return entries > 2 && entries > kMost * (entries + others) && 2 * entries > survey.divided_rows;
}

bool is_mathematics(const Survey& survey) {
  const auto is_equation = [&](const TextLine& line) {
    return std::ranges::any_of(line.phrases, [&](const Phrase& phrase) {
      return phrase.first_word == "=" || phrase.last_word == "=" ||
             (phrase.first_word == "+" && &phrase != &line.phrases.back());
    });
  };
  const auto is_formula_inside = [&](const Region& region) {
    return region.kind == Region::Kind::formula && survey.draft.area.box.contains(region.box.center());
  };
  if (survey.density() < kMost && std::ranges::any_of(survey.page.regions, is_formula_inside)) return true;
  return survey.share_of_runs(&Font::math) > kMathShare || share(survey.draft.lines, is_equation) > kSparse;
}

}  // namespace bifolio::layout::tables
