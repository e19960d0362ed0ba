// Without rules, a table is a stretch of divided lines whose gaps agree. Paragraphs are set aside first, and
// where one stands beside such a stretch, the page has columns and each side is searched again on its own.
#include "layout/tables/aligned_areas.h"

#include <algorithm>

namespace bifolio::layout::tables {
namespace {

constexpr float kRowGap = 2.4F;  // Ems: a blank line may part groups of rows.
constexpr float kNextLine = 1.2F;
constexpr float kBlankLine = 1.6F;
constexpr float kShortestRule = 10;
constexpr float kHeadMargin = 0.1F;  // Of the page.
constexpr float kColumnShare = 0.6F;
constexpr float kMostClosed = 0.5F;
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
    if (closed_share(*model, line) > kMostClosed ||
        caption_in(sheet.page, line.phrases.front().runs) != Caption::none)
      break;
    reached = unite(reached, line.box);
    if (line.phrases.size() == 1) continue;
    if (stretch.divided > 1 && closed_share(line, *model) > kMostClosed) break;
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
    const Box near = box.grown(0, kNextLine * sheet.em);
    const auto level = std::ranges::lower_bound(prose, near.top, {}, &Phrase::middle);
    const auto intruder = std::find_if(level, prose.end(), [&](const Phrase& phrase) {
      const float reach = x_overlap(phrase.box, box);
      const bool one_column = phrase.box.width() < kColumnShare * box.width();
      return phrase.middle() > near.bottom ||
             (reach > 0 && (one_column || y_overlap(phrase.box, box) > phrase.size / 2));
    });
    if (intruder == prose.end() || intruder->middle() > near.bottom) {
      areas.push_back({box, Evidence::alignment, strokes_in(sheet.strokes, box, sheet.em)});
    } else if (depth < kDeepestSplit) {
      const Box& wall = intruder->box;
      for (const Box& part :
           {Box{box.left, box.top, wall.left, box.bottom}, Box{wall.right, box.top, box.right, box.bottom},
            Box{wall.left, box.top, wall.right, wall.top},
            Box{wall.left, wall.bottom, wall.right, box.bottom}}) {
        search(sheet, intersect(part, box), depth + 1, areas);
      }
    }
  }
}

bool could_be_headings(const TextLine& line) {
  return line.phrases.size() > 1 && line.phrases.back().content == Content::words &&
         std::ranges::none_of(line.phrases, &Phrase::in_paragraph);
}

bool keeps_to_columns(const Sheet& sheet, const TextLine& headings, const TextLine& line, float gap) {
  const Phrase& first = line.phrases.front();
  if (gap > kRowGap * first.size || caption_in(sheet.page, first.runs) != Caption::none) return false;
  if (line.phrases.size() > 1) return closed_share(headings, line) <= kMostClosed;
  const bool in_first_column = first.box.left < headings.phrases[0].box.right;
  return !in_first_column ||
         (gap < kBlankLine * first.size && first.box.right < headings.phrases[1].box.left);
}

}  // namespace

std::vector<Area> find_headed_areas(const Sheet& sheet) {
  std::vector<Area> areas;
  // The first rule of a page may underline its running head.
  for (const Stroke& rule :
       between(sheet.strokes.horizontal, sheet.page.frame.top + kHeadMargin * sheet.page.frame.height(),
               sheet.text_box.bottom)) {
    if (rule.length() < kShortestRule * sheet.em) continue;
    const auto covers = [&](const Area& area) {
      return area.box.contains(Point{(rule.from + rule.to) / 2, rule.at});
    };
    if (!areas.empty() && covers(areas.back())) continue;
    const auto above = sheet.lines_in({rule.from, rule.at - kBlankLine * sheet.em, rule.to, rule.at});
    if (above.empty() || !could_be_headings(above.back())) continue;
    Box box{rule.from, above.back().box.top, rule.to, rule.at};
    box.bottom =
        sheet.bottom_while(box, std::bind_front(keeps_to_columns, std::cref(sheet), std::cref(above.back())));
    if (box.bottom > rule.at)
      areas.push_back({box, Evidence::alignment, strokes_in(sheet.strokes, box, sheet.em)});
  }
  return areas;
}

std::vector<Area> find_aligned_areas(const Sheet& sheet) {
  std::vector<Area> areas;
  search(sheet, sheet.text_box, 0, areas);
  return areas;
}

}  // namespace bifolio::layout::tables
