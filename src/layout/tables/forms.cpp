#include "layout/tables/forms.h"

#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include "layout/compose.h"

namespace bifolio::layout::tables {
namespace {

constexpr std::size_t kFewestColumns = 4;
constexpr int kFewestRows = 4;
constexpr float kSpanning = 0.4F;     // Of the cells. A table has such cells in its header and its groups.
constexpr float kPrompts = 0.3F;      // Of the first column.
constexpr float kDrawn = 0.35F;       // Of a border.
constexpr float kTallestField = 4;    // Ems: a label, and a value of two lines.
constexpr float kWidestSpace = 1.6F;  // Ems: a typist leaves two after a stop.

// The nearest of the strokes before and after `at` that `pass`, within `low` and `high`.
std::pair<float, float> sides_around(std::span<const Stroke> strokes, float at, float low, float high,
                                     const auto& pass) {
  for (const Stroke& stroke : between(strokes, low, high) | std::views::filter(pass)) {
    if (stroke.at > at) return {low, stroke.at};
    low = stroke.at;
  }
  return {low, high};
}

// The ruled box around a point. A scan loses parts of a short border.
Box box_around(Point point, const Area& form) {
  const auto passes_over = [&](const Stroke& rule) { return rule.from <= point.x && point.x <= rule.to; };
  const auto [top, bottom] =
      sides_around(form.strokes.horizontal, point.y, form.box.top, form.box.bottom, passes_over);
  const auto passes_beside = [&](const Stroke& border) {
    return std::min(border.to, bottom) - std::max(border.from, top) > kDrawn * (bottom - top);
  };
  const auto [left, right] =
      sides_around(form.strokes.vertical, point.x, form.box.left, form.box.right, passes_beside);
  return {left, top, right, bottom};
}

// The number of rows that are divided in the commonest way.
int count_rows_alike(const TableCandidate& candidate) {
  const auto in_one_row = [](const CandidateCell& a, const CandidateCell& b) {
    return a.first_row == b.first_row;
  };
  std::map<std::vector<int>, int> rows;
  int most = 0;
  for (const auto row : candidate.cells | std::views::chunk_by(in_one_row))
    if (row.size() > 1)
      most = std::max(most,
                      ++rows[{std::from_range, row | std::views::transform(&CandidateCell::first_column)}]);
  return most;
}

}  // namespace

bool is_boxed_form(const TableFeatures& table) {
  const auto spans = [](const CandidateCell& cell) { return cell.last_column > cell.first_column; };
  const auto prompts = [](const CandidateCell* cell) {
    return cell->phrases.back().last_word.ends_with(':');
  };
  return table.page.analysis.origin == Origin::ocr && table.caption != Caption::table && !table.numeric &&
         table.candidate.columns.size() >= kFewestColumns && table.rows >= kFewestRows &&
         share(table.candidate.cells, spans) > kSpanning &&
         (2 * count_rows_alike(table.candidate) < table.divided_rows ||
          share(table.columns.front(), prompts) > kPrompts);
}

std::vector<Claim> read_fields(const TablePage& page, const TableCandidate& form) {
  const Box& area = form.area.box;
  // What is typed runs over the borders, so the words that OCR read in one go stay together.
  std::vector<int> words;
  for (const Phrase& phrase : page.phrases_in(area))
    if (!phrase.turned) words.append_range(phrase.runs);
  std::ranges::sort(words);
  const auto stay_together = [&](int a, int b) {
    const Run &left = page.content.runs[a], &right = page.content.runs[b];
    return left.scanned_line == right.scanned_line &&
           std::abs(right.box.left - left.box.right) < kWidestSpace * left.size;
  };
  std::map<std::array<float, 3>, std::vector<int>> boxes;
  for (const RunIds runs : words | std::views::chunk_by(stay_together)) {
    const Point middle =
        unite(page.content.runs[runs.front()].box, page.content.runs[runs.back()].box).center();
    const auto [left, top, right, bottom] = box_around(middle, form.area);
    if (bottom - top < kTallestField * form.em && right - left < area.width() - kTallestField * form.em)
      boxes[{top, left, bottom}].append_range(runs);
  }
  std::vector<Claim> fields;
  for (auto& [sides, runs] : boxes) {
    Claim& field = fields.emplace_back(compose(page.content, runs), runs);
    field.block.type.column = {area.left, sides[0], area.right, sides[2]};
  }
  return fields;
}

}  // namespace bifolio::layout::tables
