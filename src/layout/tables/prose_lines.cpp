#include "layout/tables/prose_lines.h"

#include <algorithm>
#include <cmath>

#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kShortestLine = 14;  // Of a newspaper's column.
constexpr float kWidestPitch = 2.1F;
constexpr float kHeadingGap = 2;  // From a section's number to its title.

constexpr float kRag = 0.25F;  // Of the width: how far the ends of a paragraph's lines differ.
constexpr int kFewestLines = 3;
constexpr std::size_t kLookAhead = 48;  // Phrases: the next line of a paragraph is among them.

// The labels of rows may be long and even too, but a value follows each. `rest` are the runs after the line.
bool labels_a_value(const PageContent& page, const Phrase& line, RunIds rest) {
  if (rest.empty()) return false;
  const Run& value = page.runs[rest[0]];
  if (y_overlap(value.box, line.box) <= 0 || !(is_figure(value.text) || is_currency_sign(value.text)))
    return false;
  if (rest.size() == 1) return true;
  const Run& next = page.runs[rest[1]];
  const bool numbers_a_heading = is_letter(first_code_point(next.text)) &&
                                 y_overlap(next.box, value.box) > 0 &&
                                 x_overlap(next.box, value.box) > -kHeadingGap * value.size;
  return !numbers_a_heading;
}

// The phrase right under `phrases[i]`, if it is about as long.
int next_line(std::span<const Phrase> phrases, std::size_t i) {
  const Box& line = phrases[i].box;
  for (std::size_t j = i + 1; j < std::min(phrases.size(), i + kLookAhead); ++j) {
    const Box& next = phrases[j].box;
    if (next.top - line.top > kWidestPitch * phrases[i].size) break;
    if (x_overlap(line, next) <= 0) continue;
    const float rag = std::max(std::abs(next.left - line.left), std::abs(next.right - line.right));
    return rag < kRag * line.width() ? static_cast<int>(j) : kNone;
  }
  return kNone;
}

}  // namespace

void mark_paragraphs(const PageContent& page, RunIds ordered, std::span<Phrase> phrases) {
  std::vector<int> above(phrases.size(), kNone), lines_so_far(phrases.size(), 0);
  for (int i = 0; i < std::ssize(phrases); ++i) {
    const Phrase& line = phrases[i];
    if (line.box.width() < kShortestLine * line.size || line.content != Content::words) continue;
    if (labels_a_value(page, line, ordered.subspan(line.runs.data() + line.runs.size() - ordered.data())))
      continue;
    if (++lines_so_far[i] >= kFewestLines) {
      for (int j = i; j != kNone && !phrases[j].in_paragraph; j = above[j]) phrases[j].in_paragraph = true;
    }
    if (const int next = next_line(phrases, i); next != kNone) {
      above[next] = i;
      lines_so_far[next] = lines_so_far[i];
    }
  }
}

}  // namespace bifolio::layout::tables
