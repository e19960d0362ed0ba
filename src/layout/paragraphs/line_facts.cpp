#include "layout/paragraphs/line_facts.h"

#include <algorithm>

#include "layout/line_text.h"
#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kNearlyAll = 0.9f;
constexpr float kTab = 2.2f;  // Ems. Wider than the spaces of the loosest justified line.
constexpr float kSmallestDot = 0.15f, kLargestDot = 0.62f;  // Ems.
constexpr float kDotReach = 2;                              // Ems from a bullet to its text.
constexpr int kMostDotsOnALine = 16;                        // More are a chart's points or a dotted rule.

const Box* dot_before(const TextLine& line, std::span<const Box> dots) {
  const auto height = [](const Box& dot) { return dot.center().y; };
  auto dot = std::ranges::lower_bound(dots, line.baseline - 0.6f * line.size, {}, height);
  for (int tried = 0; dot != dots.end() && height(*dot) < line.baseline && tried < kMostDotsOnALine;
       ++dot, ++tried)
    if (dot->right < line.box.left && dot->right > line.box.left - kDotReach * line.size) return &*dot;
  return nullptr;
}

void note_style(const PageContent& page, const TextLine& line, RunIds runs, LineFacts& facts) {
  float all = 0, bold = 0, monospace = 0;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    const Font& font = run_font(page, run);
    if (font.math || is_raised(run, line)) continue;
    if (all == 0) facts.opens_bold = font.bold;
    const float weight = run.text.size();
    all += weight;
    bold += weight * font.bold;
    monospace += weight * (font.monospace && !is_unspaced(first_code_point(run.text)));
  }
  facts.bold = bold > kNearlyAll * all;
  facts.monospace = monospace > kNearlyAll * all && !is_typewritten(page);
}

// Word processors mark the second level of a list with a letter o in another font.
bool opens_with_ring(const PageContent& page, RunIds runs) {
  return runs.size() > 1 && page.runs[runs[0]].text == "o" &&
         page.runs[runs[0]].font != page.runs[runs[1]].font;
}

int region_of(const PageContent& page, const Box& box) {
  for (int i = 0; i < std::ssize(page.regions); ++i)
    if (page.regions[i].order != kNone && page.regions[i].box.contains(box.center())) return i;
  return kNone;
}

}  // namespace

std::vector<Box> find_dots(const PageContent& page, float em) {
  std::vector<Box> dots;
  const auto consider = [&](const Box& box) {
    const auto [least, most] = std::minmax({box.width(), box.height()});
    if (least > kSmallestDot * em && most < kLargestDot * em && most < 1.3f * least) dots.push_back(box);
  };
  for (const Box& drawing : page.drawings) consider(drawing);
  for (const Box& rule : page.rules) consider(rule);
  for (const Picture& picture : page.pictures) consider(picture.box);
  for (const Fill& fill : page.fills) consider(fill.box);
  std::ranges::sort(dots, {}, [](const Box& dot) { return dot.center().y; });
  return dots;
}

LineFacts facts_of(const PageContent& page, const TextLine& line, std::span<const Box> dots, bool mirrored) {
  const std::vector<int> reordered = mirrored ? logical_order(page, line.runs, true) : std::vector<int>{};
  const RunIds runs = mirrored ? reordered : line.runs;
  const Run& first = page.runs[runs[0]];
  LineFacts facts{plain_text(page, runs), line.box, line.baseline, line.size, line.box.left};
  facts.estimated = is_scanned(first);
  facts.region = region_of(page, first.box);
  facts.note_mark = is_raised(first, line) && runs.size() > 1;

  const bool ring = opens_with_ring(page, runs);
  facts.marker = ring ? 1 : list_marker(facts.text).size();
  if (facts.marker >= facts.text.size()) facts.marker = 0;
  facts.bullet = facts.marker > 0 && (ring || is_bullet(first_code_point(facts.text)));
  std::size_t words = 0;  // The first run after the marker.
  const std::size_t number = facts.marker > 0 || section_depth(facts.text) == 0
                                 ? facts.marker
                                 : is_digit(facts.text[0]) * first.text.size();
  for (std::size_t bytes = 0; bytes < number && words + 1 < runs.size(); ++words)
    bytes += page.runs[runs[words]].text.size();
  const Box& opening = page.runs[runs[words]].box;
  if (words > 0) facts.text_left = mirrored ? -opening.right : opening.left;
  if (const Box* dot = facts.marker == 0 && !mirrored ? dot_before(line, dots) : nullptr) {
    facts.bullet = true;
    facts.box.left = dot->left;
  }
  note_style(page, line, runs.subspan(words), facts);

  Box word = first.box;
  for (std::size_t i = 1; i < runs.size() && !space_between(page, runs[i - 1], runs[i]); ++i)
    word = unite(word, page.runs[runs[i]].box);
  // Unspaced text breaks anywhere, except that punctuation takes a character with it.
  facts.first_word = is_unspaced(first_code_point(first.text)) ? 2 * line.size : word.width();

  facts.tabbed = has_leader(facts.text);
  for (std::size_t i = std::max<std::size_t>(words + 1, 2); i < runs.size(); ++i)
    facts.tabbed |= -x_overlap(page.runs[runs[i - 1]].box, page.runs[runs[i]].box) > kTab * line.size;
  if (runs.size() == 2 && words == 0)
    facts.tabbed |= -x_overlap(first.box, page.runs[runs[1]].box) > 2 * kTab * line.size;
  return facts;
}

}  // namespace bifolio::layout
