// Space and changes of size first divide a passage into groups of lines that are set alike. Each group has a
// right margin, against which the rules of breaks.h then divide it into paragraphs.
#include "layout/paragraphs/paragraphs.h"

#include <algorithm>
#include <cmath>

#include "layout/compose.h"
#include "layout/markers.h"
#include "layout/paragraphs/breaks.h"
#include "layout/paragraphs/run_in.h"
#include "layout/paragraphs/wrapping.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// All in ems.
constexpr ByOrigin kExtraSpace{0.17f, 0.38f};      // Beyond the leading.
constexpr ByOrigin kSizeInSentence{0.22f, 0.42f};  // How far the size may change within a sentence.
constexpr float kStretchedLeading = 0.7f;          // What a tall formula may add.
constexpr float kAside = 2;                        // Between two lines that are not one under the other.
constexpr float kCodeGap = 4.2f;                   // Two blank lines.

using Lines = std::span<const LineFacts>;

// The lines [begin, end) of a passage.
struct Paragraph {
  std::size_t begin = 0, end = 0;
  bool code = false;
};

bool changes_size(const LineFacts& a, const LineFacts& b, float margin) {
  if (has_same_size(a, b)) return false;
  const bool in_sentence =
      runs_on(a, b) || (is_address(b) && !would_have_fitted(a, b, margin)) ||
      (((a.estimated && opens_caseless(b)) || (b.monospace && !a.monospace)) && wraps(a, b, margin));
  return !in_sentence || std::abs(a.size - b.size) > kSizeInSentence(a.estimated) * std::max(a.size, b.size);
}

bool is_set_apart(const LineFacts& a, const LineFacts& b, float margin, const Leading& leading) {
  if (a.region != b.region || x_overlap(a.box, b.box) < -kAside * a.size)
    return !(a.monospace && b.monospace);
  if (opens_chapter(a, b)) return false;
  if (changes_size(a, b, margin)) return true;
  const float size = std::max(a.size, b.size), pitch = (b.baseline - a.baseline) / size,
              usual = leading.for_size(size);
  // The fonts of caseless scripts are tall, and their lines further apart than Latin ones on the same page.
  const bool runs_on_caseless =
      !a.estimated && opens_caseless(b) && wraps(a, b, margin) && margin - a.box.right < a.size;
  if (runs_on(a, b) || runs_on_caseless)
    return pitch > (usual > 0 ? usual + kStretchedLeading : kDoubleSpacing);
  const bool lenient = a.estimated || (wraps(a, b, margin) && a.bold == b.bold);
  return pitch > (usual > 0 ? usual + kExtraSpace(lenient) : kSingleSpacing);
}

// An abstract or a quotation has a right margin of its own, which shows where a line wraps.
float margin_of(Lines group, float column_right) {
  float furthest = -INFINITY;
  for (const LineFacts& line : group) furthest = std::max(furthest, line.box.right);
  int flush = 0;
  for (std::size_t i = 1; i < group.size(); ++i) {
    const LineFacts &a = group[i - 1], &b = group[i];
    if (runs_on(a, b) && !would_have_fitted(a, b, furthest)) return furthest;
    flush +=
        furthest - a.box.right < a.size / 2 && a.box.width() > 2 * kShortestWrapped * a.size && !a.tabbed;
  }
  return flush >= 2 ? furthest : column_right;
}

bool is_code(const LineFacts& line) { return line.monospace && !line.bullet; }

// A paragraph may open with a whole line of fixed-pitch type, such as a long name.
bool opens_code(const LineFacts& line, const LineFacts* next, float margin) {
  return is_code(line) &&
         !(next && !next->monospace && opens_small(*next) && !would_have_fitted(line, *next, margin));
}

std::vector<Paragraph> find_paragraphs(Lines lines, Box column, const Leading& leading) {
  std::vector<Paragraph> paragraphs;
  const float column_right = column.right;
  for (std::size_t begin = 0, end = 1; begin < lines.size(); begin = end++) {
    while (end < lines.size() && !is_set_apart(lines[end - 1], lines[end], column_right, leading)) ++end;
    column.right = margin_of(lines.subspan(begin, end - begin), column_right);
    for (std::size_t i = begin; i < end; ++i) {
      const LineFacts &line = lines[i], *next = i + 1 < end ? &lines[i + 1] : nullptr;
      const bool joins = i > 0 && paragraphs.back().code
                             ? is_code(line) && line.baseline - lines[i - 1].baseline < kCodeGap * line.size
                             : i > begin && !starts_paragraph({lines[paragraphs.back().begin], lines[i - 1],
                                                               line, next, column, leading});
      if (!joins) paragraphs.push_back({i, i, opens_code(line, next, column.right)});
      ++paragraphs.back().end;
    }
  }
  return paragraphs;
}

Block compose_item(const PageContent& page, std::span<const TextLine> lines, const LineFacts& first) {
  Block block = compose_lines(page, lines);
  // The marker may have gone into a formula.
  if (first.marker > 0 && block.text.plain.starts_with(std::string_view(first.text).substr(0, first.marker)))
    take_marker(block, first.marker);
  if (first.bullet && !is_tick(first_code_point(block.marker))) block.marker = "•";
  if (block.marker == "⊠") block.marker = "☒";  // TeX's ticked box.
  if (!block.marker.empty()) block.kind = BlockKind::list_item;
  return block;
}

}  // namespace

void read_passage(const PageContent& page, const Passage& passage, const Leading& leading,
                  std::vector<Block>& blocks) {
  for (const auto [begin, end, code] : find_paragraphs(passage.facts, passage.column, leading)) {
    const auto lines = std::span(passage.lines).subspan(begin, end - begin);
    const LineFacts& first = passage.facts[begin];
    if (code) {
      blocks.push_back(compose_code(page, lines));
    } else if (first.marker > 0 || first.bullet) {
      blocks.push_back(compose_item(page, lines, first));
    } else if (auto parts = first.tabbed ? std::nullopt : split_run_in(page, lines)) {
      blocks.push_back(std::move(parts->first));
      blocks.push_back(std::move(parts->second));
    } else {
      blocks.push_back(compose_lines(page, lines));
    }
  }
}

}  // namespace bifolio::layout
