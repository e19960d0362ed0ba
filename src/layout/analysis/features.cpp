#include "layout/analysis/features.h"

#include <algorithm>

#include "layout/line_text.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kTab = 2.2f;  // Wider than the spaces of the loosest justified line.
constexpr float kSmallestDot = 0.15f, kLargestDot = 0.62f;
constexpr float kDotReach = 2;  // From a bullet to its text.

constexpr float kDotsInPage = 40;     // Across it, at the largest.
constexpr float kOblong = 1.3f;       // The longer side of a dot against the shorter.
constexpr int kMostDotsOnALine = 16;  // More are a chart's points or a dotted rule.
constexpr float kMathShare = 0.25f;   // Of the runs. Digits and operators often come from the text's font.

const Box* dot_before(const TextLine& line, float left, std::span<const Box> dots) {
  const auto height = [](const Box& dot) { return dot.center().y; };
  auto dot = std::ranges::lower_bound(dots, line.baseline - kLargestDot * line.size, {}, height);
  for (int tried = 0; dot != dots.end() && height(*dot) < line.baseline && tried < kMostDotsOnALine;
       ++dot, ++tried)
    if (dot->right < left && dot->right > left - kDotReach * line.size &&
        dot->width() > kSmallestDot * line.size && dot->width() < kLargestDot * line.size)
      return &*dot;
  return nullptr;
}

// Word processors mark the second level of a list with a letter o in another font. OCR reads that apart from
// its line, and often as a capital.
bool opens_with_ring(const PageContent& page, RunIds runs) {
  if (runs.size() < 2) return false;
  const Run &first = page.runs[runs[0]], &next = page.runs[runs[1]];
  if (first.scanned_line == next.scanned_line) return first.text == "o" && first.font != next.font;
  return (first.text == "o" || first.text == "O") && first.box.width() < kLargestDot * next.size &&
         is_letter(first_code_point(next.text));
}

// Returns how many runs the marker or the section number takes.
std::size_t set_opening(const PageContent& page, RunIds runs, TextLine& line) {
  const Run& first = page.runs[runs[0]];
  const bool ring = opens_with_ring(page, runs);
  line.note_mark = is_raised(first, line) && runs.size() > 1;
  line.marker = ring ? 1 : list_marker(line.text).size();
  if (line.marker >= std::ssize(line.text)) line.marker = 0;
  line.bullet = line.marker > 0 && (ring || is_bullet(first_code_point(line.text)));
  const bool numbered = line.marker == 0 && is_digit(line.text[0]) && section_depth(line.text) > 0;
  const std::size_t length = numbered ? first.text.size() : line.marker;
  std::size_t taken = 0;
  for (std::size_t bytes = 0; bytes < length && taken + 1 < runs.size(); ++taken)
    bytes += page.runs[runs[taken]].text.size();
  return taken;
}

void set_type(const PageContent& page, RunIds runs, TextLine& line) {
  float all = 0, bold = 0, math = 0;
  bool fixed_pitch = false;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    const Font& font = run_font(page, run);
    math += font.math;
    if (font.math || is_raised(run, line)) continue;
    if (all == 0) line.opens_bold = font.bold;
    all += run.text.size();
    bold += run.text.size() * font.bold;
    fixed_pitch |= font.monospace;
  }
  line.bold = bold > kNearlyAll * all;
  line.fixed_pitch = fixed_pitch && is_fixed_pitch(page, runs);
  line.code = line.fixed_pitch && !is_typewritten(page);
  line.math = math > kMathShare * runs.size() || page.runs[runs.front()].text == "=" ||
              page.runs[runs.back()].text == "=";
}

// The tab after a marker, which takes the first `opening` runs, does not count.
bool has_tab(const PageContent& page, RunIds runs, std::size_t opening, float size) {
  const auto gap_before = [&](std::size_t i) {
    return -x_overlap(page.runs[runs[i - 1]].box, page.runs[runs[i]].box) / size;
  };
  for (std::size_t i = std::max<std::size_t>(opening + 1, 2); i < runs.size(); ++i)
    if (gap_before(i) > kTab) return true;
  return runs.size() == 2 && opening == 0 && gap_before(1) > 2 * kTab;
}

// Numbers and symbols are none.
int count_worded(const PageContent& page, RunIds runs) {
  int words = 0;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    const char32_t first = first_code_point(run.text);
    words +=
        is_unspaced(first) ? count_words(run.text) : is_letter(first) && (run.space_before || words == 0);
  }
  return words;
}

int region_of(const PageContent& page, const Box& box) {
  for (int i = 0; i < std::ssize(page.regions); ++i)
    if (page.regions[i].order != kNone && page.regions[i].box.contains(box.center())) return i;
  return kNone;
}

}  // namespace

std::vector<Box> find_dots(const PageContent& page) {
  std::vector<Box> dots;
  const auto consider = [&](const Box& box) {
    const auto [least, most] = std::minmax({box.width(), box.height()});
    if (most < kOblong * least && most * kDotsInPage < page.frame.width()) dots.push_back(box);
  };
  for (const Box& drawing : page.drawings) consider(drawing);
  for (const Box& rule : page.rules) consider(rule);
  for (const Picture& picture : page.pictures) consider(picture.box);
  for (const Fill& fill : page.fills) consider(fill.box);
  std::ranges::sort(dots, {}, [](const Box& dot) { return dot.center().y; });
  return dots;
}

void set_features(const PageContent& page, std::span<const Box> dots, bool right_to_left, TextLine& line) {
  const std::vector<int> reordered =
      right_to_left ? logical_order(page, line.runs, true) : std::vector<int>{};
  const RunIds runs = right_to_left ? reordered : line.runs;
  const Box& first = page.runs[runs[0]].box;
  line.text = plain_text(page, runs);
  line.content = content_of(page, runs);
  line.words = count_worded(page, runs);
  line.caption = caption_of(line.text);
  line.region = region_of(page, first);
  line.first_word = first_word_width(page, runs);
  line.prose = line.content == Content::words && is_wide(line.box, line.size) ? Prose::wide : Prose::none;

  const std::size_t opening = set_opening(page, runs, line);
  const Box& words = page.runs[runs[opening]].box;
  line.text_indent = opening == 0 ? 0 : right_to_left ? first.right - words.right : words.left - first.left;
  if (const Box* dot = line.marker == 0 && !right_to_left ? dot_before(line, first.left, dots) : nullptr) {
    line.bullet = true;
    line.box.left = dot->left;
    line.text_indent = words.left - dot->left;
  }
  line.tabbed = has_tab(page, runs, opening, line.size) || has_leader(line.text);
  set_type(page, runs.subspan(opening), line);
}

}  // namespace bifolio::layout
