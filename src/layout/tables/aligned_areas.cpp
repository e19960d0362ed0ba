// Without rules, a table is a stretch of divided lines whose gaps agree. Paragraphs are set aside first, and
// where one stands beside such a stretch, the page has columns and each side is searched again on its own.
#include "layout/tables/aligned_areas.h"

#include <algorithm>

namespace bifolio::layout::tables {
namespace {

constexpr float kRowGap = 2.4F;     // Ems: a blank line may part groups of rows.
constexpr int kUndividedLines = 4;  // Group labels and wrapped cells between two divided lines.
constexpr int kFewestDividedLines = 3;
constexpr int kDeepestSplit = 3;

// The share of the gaps in `line` that text in `other` closes.
float closed_share(const TextLine& line, const TextLine& other) {
  int closed = 0;
  auto cover = other.phrases.begin();
  for (std::size_t i = 1; i < line.phrases.size(); ++i) {
    while (cover != other.phrases.end() && cover->box.right < line.phrases[i].box.left) ++cover;
    closed += cover != other.phrases.end() && cover->box.left < line.phrases[i - 1].box.right;
  }
  return static_cast<float>(closed) / (line.phrases.size() - 1);
}

struct Stretch {
  Box box;
  int divided = 0;
  std::size_t end = 0;
};

Stretch stretch_from(const Sheet& sheet, std::span<const TextLine> lines, std::size_t first) {
  Stretch stretch{lines[first].box, 1, first + 1};
  const TextLine* model = &lines[first];
  Box reached = stretch.box;
  for (std::size_t i = first + 1; i < lines.size() && i <= stretch.end + kUndividedLines; ++i) {
    const TextLine& line = lines[i];
    if (line.box.top - reached.bottom > kRowGap * line.phrases.front().size) break;
    if (closed_share(*model, line) > 0.5F ||
        caption_in(sheet.page, line.phrases.front().runs) != Caption::none)
      break;
    reached = unite(reached, line.box);
    if (line.phrases.size() == 1) continue;
    if (stretch.divided > 1 && closed_share(line, *model) > 0.5F) break;
    stretch = {reached, stretch.divided + 1, i + 1};
    if (2 * line.phrases.size() > model->phrases.size()) model = &line;
  }
  return stretch;
}

void search(const Sheet& sheet, const Box& within, int depth, std::vector<Area>& areas) {
  std::vector<Phrase> phrases = sheet.phrases_in(within);
  std::erase_if(phrases, [](const Phrase& phrase) { return phrase.turned; });
  const auto prose = std::ranges::stable_partition(phrases, std::not_fn(&Phrase::in_paragraph));
  const std::vector<TextLine> lines = lines_of({phrases.begin(), prose.begin()});
  for (std::size_t first = 0; first < lines.size();) {
    const Stretch stretch = lines[first].phrases.size() > 1 ? stretch_from(sheet, lines, first) : Stretch{};
    if (stretch.divided < kFewestDividedLines) {
      ++first;
      continue;
    }
    first = stretch.end;
    const Box& box = stretch.box;
    const auto level = std::ranges::lower_bound(prose, box.top, {}, &Phrase::middle);
    const auto intruder = std::find_if(level, prose.end(), [&](const Phrase& phrase) {
      return phrase.middle() > box.bottom || x_overlap(phrase.box, box) > 0;
    });
    if (intruder == prose.end() || intruder->middle() > box.bottom) {
      areas.push_back({box, Evidence::alignment, strokes_in(sheet.strokes, box, sheet.em)});
    } else if (depth < kDeepestSplit) {
      const Box& wall = intruder->box;
      search(sheet, {box.left, box.top, wall.left, box.bottom}, depth + 1, areas);
      search(sheet, {wall.right, box.top, box.right, box.bottom}, depth + 1, areas);
      search(sheet, {wall.left, box.top, wall.right, wall.top}, depth + 1, areas);
      search(sheet, {wall.left, wall.bottom, wall.right, box.bottom}, depth + 1, areas);
    }
  }
}

}  // namespace

std::vector<Area> find_aligned_areas(const Sheet& sheet) {
  std::vector<Area> areas;
  search(sheet, sheet.text_box, 0, areas);
  return areas;
}

}  // namespace bifolio::layout::tables
