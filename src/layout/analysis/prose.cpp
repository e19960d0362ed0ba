// Running text shows in stacks: line under line at one pitch, from one margin to the other. The labels of a
// figure are short, and those of a table's rows have values beside them.
#include "layout/analysis/prose.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kLongLine = 14;  // Few cells of a table are this wide, three lines running.
constexpr float kWidestEntry = 18;
constexpr float kWidestPitch = 2.1f;  // Up to double spacing.
constexpr float kDeepestIndent = 3;
constexpr float kLevel = 0.35f;  // Between the baselines of a label and its value.

constexpr float kRag = 0.25f;  // Of the width: how far the ends of a paragraph's lines differ.
constexpr float kSameSize = 0.17f;
constexpr int kLineWords = 4;       // A full line of the narrowest column has this many.
constexpr int kSentenceWords = 11;  // More than any label has.
constexpr int kParagraphLines = 3;
constexpr int kNarrowLines = 6;         // More than a legend or a box of a diagram has.
constexpr std::size_t kLookAhead = 48;  // Pieces: the next line of a paragraph is among them.

// From top to bottom.
using Lines = std::span<TextLine* const>;

int line_under(Lines lines, std::size_t at) {
  const TextLine& line = *lines[at];
  for (std::size_t i = at + 1; i < std::min(lines.size(), at + kLookAhead); ++i) {
    const float pitch = lines[i]->baseline - line.baseline;
    if (pitch > kWidestPitch * line.size) break;
    if (pitch > line.size / 2 && x_overlap(line.box, lines[i]->box) > 0) return i;
  }
  return kNone;
}

bool has_value_beside(Lines lines, std::size_t at) {
  const TextLine &line = *lines[at], *next = nullptr;
  const auto is_level = [&](const TextLine* other) {
    return std::abs(other->baseline - line.baseline) < kLevel * line.size;
  };
  const auto consider = [&](auto others) {
    for (const TextLine* other : others | std::views::take(kLookAhead) | std::views::take_while(is_level))
      if (other->box.left > line.box.right && (!next || other->box.left < next->box.left)) next = other;
  };
  consider(lines.first(at) | std::views::reverse);
  consider(lines.subspan(at));
  if (!next || next->content == Content::words) return false;
  // The number of a heading in the next column has its title close behind it.
  const TextLine* value = std::exchange(next, nullptr);
  const auto is_title = [&](const TextLine* other) {
    const float gap = other->box.left - value->box.right;
    return other->content == Content::words && gap > 0 && gap < 2 * value->size && is_level(other);
  };
  const Lines near = lines.subspan(at - std::min(at, kLookAhead));
  return std::ranges::none_of(near | std::views::take(2 * kLookAhead), is_title);
}

bool is_full(const TextLine& line) { return line.prose >= Prose::wide && line.words >= kLineWords; }

bool is_long(Lines lines, std::size_t at) {
  const TextLine& line = *lines[at];
  return line.prose >= Prose::wide && line.box.width() >= kLongLine * line.size &&
         !has_value_beside(lines, at);
}

bool starts_alike(const TextLine& above, const TextLine& below) {
  return std::abs(above.size - below.size) < kSameSize * above.size &&
         std::abs(above.box.left - below.box.left) < kDeepestIndent * above.size;
}

bool is_even_with(const TextLine& above, const TextLine& below) {
  return std::max(std::abs(below.box.left - above.box.left), std::abs(below.box.right - above.box.right)) <
         kRag * above.box.width();
}

// Both open anew, in a column that is too narrow for that to be chance.
bool are_entries(const TextLine& above, const TextLine& below) {
  return is_upper(first_code_point(above.text)) && is_upper(first_code_point(below.text)) &&
         std::max(above.box.width(), below.box.width()) < kWidestEntry * above.size;
}

void raise(TextLine& line, Prose grade) { line.prose = std::max(line.prose, grade); }

// Lines that stand under each other and have something in common.
class Stacks {
 public:
  Stacks(Lines lines, int least, Prose grade)
      : lines_(lines), least_(least), grade_(grade), links_(lines.size()) {}

  void link(int above, int below) {
    const int height = links_[above].height + 1;
    links_[below] = {above, height};
    if (height < least_) return;
    for (int i = below, left = height == least_ ? height : 1; left > 0; i = links_[i].above, --left)
      raise(*lines_[i], grade_);
  }

 private:
  struct Link {
    int above = kNone, height = 1;
  };

  Lines lines_;
  int least_;
  Prose grade_;
  std::vector<Link> links_;
};

}  // namespace

void grade_prose(std::span<TextLine> pieces) {
  auto lines =
      pieces | std::views::transform([](TextLine& line) { return &line; }) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(lines, {}, &TextLine::baseline);
  std::vector<bool> long_lines(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) long_lines[i] = is_long(lines, i);

  Stacks paragraphs(lines, kParagraphLines, Prose::paragraph), narrow(lines, kNarrowLines, Prose::sentence);
  for (int i = 0; i < std::ssize(lines); ++i) {
    TextLine& line = *lines[i];
    if (line.words >= kSentenceWords || line.caption == Caption::figure) raise(line, Prose::sentence);
    const int under = line.content == Content::words || line.code ? line_under(lines, i) : kNone;
    if (under == kNone) continue;
    TextLine& next = *lines[under];
    if (long_lines[i] && long_lines[under] && is_even_with(line, next) && !are_entries(line, next))
      paragraphs.link(i, under);
    if (!starts_alike(line, next)) continue;
    if (is_lower(first_code_point(next.text)) || next.code) narrow.link(i, under);
    if (is_full(line) && (is_full(next) || line.prose >= Prose::sentence)) {
      raise(line, Prose::sentence);
      raise(next, Prose::sentence);
    }
  }
}

}  // namespace bifolio::layout
