// Without rules, a table is a stretch of divided lines whose gaps agree. Paragraphs are set aside first, and
// where one stands beside such a stretch, the page has columns and each side is searched again on its own.
#include "layout/tables/aligned_areas.h"

#include <algorithm>

#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kNextLine = 1.2F;     // Ems.
constexpr float kLeading = 1.5F;      // Ems.
constexpr float kColumnShare = 0.6F;  // A paragraph narrower than this beside a table is in a column.
constexpr int kUndividedLines = 4;    // Group labels and wrapped cells between two divided lines.
constexpr int kFewestDividedLines = 3;
constexpr int kDeepestSplit = 3;

struct Stretch {
  Box box;
  int divided = 0;
  std::size_t end = 0;
};

// The label of a section would stand in the first column.
bool opens_other_table(const TableLine& line, const TableLine& row) {
  return is_lead_in(line) && line.box.left > row.phrases[0].box.right &&
         line.box.right < row.phrases[1].box.left;
}

Stretch stretch_from(std::span<const TableLine> lines, std::size_t first) {
  Stretch stretch{lines[first].box, 1, first + 1};
  const TableLine* model = &lines[first];
  Box reached = stretch.box;
  for (std::size_t i = first + 1; i < lines.size() && i <= stretch.end + kUndividedLines; ++i) {
    const TableLine& line = lines[i];
    if (line.box.top - reached.bottom >
        kWidestRowGap * std::max(line.phrases.front().size, lines[i - 1].phrases.front().size))
      break;
    if (closes_gaps(line, *model) || opens_other_table(line, *model) ||
        line.phrases.front().caption != Caption::none)
      break;
    reached = unite(reached, line.box);
    if (!line.is_divided()) continue;
    if (stretch.divided > 1 && closes_gaps(*model, line)) break;
    stretch = {reached, stretch.divided + 1, i + 1};
    if (2 * line.phrases.size() > model->phrases.size()) model = &line;
  }
  return stretch;
}

// A line of prose within the box, or one that runs up to it in a column of the page.
const Phrase* first_intruder(std::span<const Phrase> prose, const Box& box, float em) {
  const Box near = box.grown(0, kNextLine * em);
  for (auto line = std::ranges::lower_bound(prose, near.top, {}, &Phrase::middle);
       line != prose.end() && line->middle() <= near.bottom; ++line) {
    const bool in_column = line->box.width() < kColumnShare * box.width();
    if (x_overlap(line->box, box) > 0 && (in_column || y_overlap(line->box, box) > line->size / 2))
      return &*line;
  }
  return nullptr;
}

bool is_mostly_numbers(const TablePage& page, const Box& box) {
  const std::vector<Phrase> phrases = page.phrases_in(box);
  return 3 * std::ranges::count(phrases, Content::number, &Phrase::content) > 2 * std::ssize(phrases);
}

// A justified line may be so loose that its words pass for cells, but the paragraph under it goes on in
// mid-sentence.
bool opens_paragraph(const Phrase& phrase, std::span<const Phrase> prose) {
  for (auto line = std::ranges::upper_bound(prose, phrase.box.bottom, {}, &Phrase::middle);
       line != prose.end() && line->middle() < phrase.middle() + kLeading * phrase.size; ++line) {
    if (x_overlap(line->box, phrase.box) > phrase.box.width() / 2)
      return is_lower(first_code_point(line->first_word));
  }
  return false;
}

void search(const TablePage& page, const Box& within, int depth, std::vector<Area>& areas) {
  std::vector<Phrase> phrases = page.phrases_in(within);
  std::erase_if(phrases, [](const Phrase& phrase) { return phrase.turned; });
  const auto prose = std::ranges::stable_partition(phrases, std::not_fn(&Phrase::in_paragraph));
  const auto cells_end = std::remove_if(phrases.begin(), prose.begin(),
                                        [&](const Phrase& phrase) { return opens_paragraph(phrase, prose); });
  const std::vector<TableLine> lines = lines_of({phrases.begin(), cells_end});
  for (std::size_t first = 0; first < lines.size();) {
    const Stretch stretch = lines[first].is_divided() ? stretch_from(lines, first) : Stretch{};
    if (stretch.divided < kFewestDividedLines) {
      ++first;
      continue;
    }
    first = stretch.end;
    const Box& box = stretch.box;
    const Phrase* intruder = first_intruder(prose, box, page.em);
    // A table of numbers may also span the columns that end above it or begin below it.
    if (!intruder || (y_overlap(intruder->box, box) <= 0 && is_mostly_numbers(page, box)))
      areas.push_back(page.area(box, Evidence::alignment));
    if (intruder && depth < kDeepestSplit) {
      const Box& wall = intruder->box;
      for (const Box& part :
           {Box{box.left, box.top, wall.left, box.bottom}, Box{wall.right, box.top, box.right, box.bottom},
            Box{wall.left, box.top, wall.right, wall.top},
            Box{wall.left, wall.bottom, wall.right, box.bottom}}) {
        search(page, intersect(part, box), depth + 1, areas);
      }
    }
  }
}

// Long descriptions between the keys of their rows and some values are cells, though they read as paragraphs.
void search_described_rows(const TablePage& page, std::vector<Area>& areas) {
  const auto is_described = [](const TableLine& line) {
    const auto is_short = [](const Phrase& phrase) { return !is_wide(phrase.box, phrase.size); };
    return line.phrases.size() > 2 && line.phrases.front().content == Content::number &&
           is_short(line.phrases.back()) && std::ranges::count_if(line.phrases, std::not_fn(is_short)) == 1;
  };
  const std::vector<TableLine> lines = page.lines_in(page.text_box);
  for (std::size_t first = 0; first < lines.size();) {
    const Stretch stretch =
        lines[first].is_divided() ? stretch_from(lines, first) : Stretch{.end = first + 1};
    const auto rows = std::span(lines).subspan(first, stretch.end - first);
    Box prose;
    for (const TableLine& line : rows)
      for (const Phrase& phrase : line.phrases)
        prose = phrase.in_paragraph ? unite(prose, phrase.box) : prose;
    if (!prose.empty() && stretch.box.grown(-page.em, INFINITY).contains(prose) &&
        std::ranges::count_if(rows, is_described) >= kFewestDividedLines)
      areas.push_back(page.area(stretch.box, Evidence::alignment));
    first = stretch.end;
  }
}

}  // namespace

std::vector<Area> find_aligned_areas(const TablePage& page) {
  std::vector<Area> areas;
  search_described_rows(page, areas);
  search(page, page.text_box, 0, areas);
  return areas;
}

std::vector<Area> find_sections(const TablePage& page, const Box& box) {
  std::vector<Area> areas;
  Box section = box;
  for (const TableLine& line : page.lines_in(box)) {
    if (line.is_divided() || !line.phrases.front().bold || line.box.left > box.left + page.em) continue;
    section.bottom = line.box.top;
    search(page, section, 0, areas);
    section = {box.left, line.box.bottom, box.right, box.bottom};
  }
  if (section.top > box.top) search(page, section, 0, areas);
  return areas;
}

}  // namespace bifolio::layout::tables
