#include "layout/tags/passage.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/hyphens.h"
#include "layout/line_text.h"
#include "layout/markers.h"
#include "layout/tags/breaks.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tags {
namespace {

// In ems between baselines.
constexpr float kNewColumn =
    1.5F;  // Upward; the parts of a fraction or a matrix stay above their line's end.
constexpr float kBlankLine = 2.6F;         // Downward; more than double spacing.
constexpr std::size_t kLongestLabel = 12;  // Characters. A longer one is a term that the item defines.

struct Part {
  std::vector<int> runs;
  bool in_new_column = false;
};

std::vector<Part> parts_of(const PageContent& page, const Passage& passage, bool keeps_blank_lines) {
  std::vector<Part> parts(1);
  Box seen;
  const Run* previous = nullptr;
  for (const int id : passage.runs) {
    const Run& run = page.runs[id];
    if (previous && run.direction == Direction::right && previous->direction == Direction::right) {
      const float em = std::max(run.size, previous->size), step = (run.baseline - previous->baseline) / em;
      const bool leftward = is_right_to_left(first_code_point(run.text));
      const float gutter = leftward ? seen.left - run.box.right : run.box.left - seen.right;
      const bool new_column = step < -kNewColumn && gutter > em / 2;
      if (new_column || (!keeps_blank_lines && step > kBlankLine && run.box.top > seen.bottom + em)) {
        parts.push_back({.in_new_column = new_column});
        seen = {};
      }
    }
    parts.back().runs.push_back(id);
    seen = unite(seen, run.box);
    previous = &run;
  }
  return parts;
}

std::vector<Part> divide_into_paragraphs(const PageContent& page, std::vector<Part> parts,
                                         const Box& column) {
  const auto is_upright = [&](int id) { return page.runs[id].direction == Direction::right; };
  std::vector<Part> divided;
  for (Part& part : parts) {
    const std::vector<TextLine> lines =
        std::ranges::all_of(part.runs, is_upright) ? find_lines(page, part.runs) : std::vector<TextLine>{};
    const auto paragraphs = paragraphs_among(page, lines, column);
    if (paragraphs.size() == 1) {
      divided.push_back(std::move(part));
      continue;
    }
    for (const std::span<const TextLine> paragraph : paragraphs) {
      divided.push_back({.in_new_column = std::exchange(part.in_new_column, false)});
      for (const TextLine& line : paragraph) divided.back().runs.append_range(line.runs);
    }
  }
  return divided;
}

std::size_t marker_length(const PageContent& page, const Passage& passage, const Block& block) {
  const std::string& text = block.text.plain;
  if (!passage.label.empty()) {
    const std::string label = compose(page, passage.label).text.plain;
    if (text.starts_with(label) && count_code_points(label) <= kLongestLabel) return label.size();
  }
  if (block.kind == BlockKind::footnote && !block.text.spans.empty()) {
    const StyledSpan& first = block.text.spans.front();
    if (first.begin == 0 && first.style.superscript) return first.end;
  }
  if (block.kind == BlockKind::list_item && text.starts_with("o ")) return 1;  // Word's hollow bullet.
  return list_marker(text).size();
}

}  // namespace

std::vector<Claim> blocks_of(const PageContent& page, const Passage& passage) {
  const bool code =
      passage.kind == BlockKind::paragraph && is_fixed_pitch(page, passage.runs) && !is_typewritten(page);
  std::vector<Part> parts = parts_of(page, passage, code || passage.kind == BlockKind::heading);
  if (passage.kind == BlockKind::paragraph && !code)
    parts = divide_into_paragraphs(page, std::move(parts), passage.column);
  const bool holds_paragraphs = std::ranges::count(parts, false, &Part::in_new_column) > 1;
  std::vector<Claim> claims;
  for (Part& part : parts) {
    Block block = compose(page, part.runs);
    if (code && block.lines.size() > 1) {
      block = compose_code(page, find_lines(page, part.runs));
    } else {
      block.kind = passage.kind;
      block.level = passage.level;
    }
    block.origin = Origin::tags;
    const bool opens = claims.empty() && !passage.started_earlier;
    if (block.kind == BlockKind::list_item && !opens) {
      block.kind = BlockKind::paragraph;
      block.level = 0;
    }
    if (block.kind == BlockKind::list_item || (block.kind == BlockKind::footnote && opens))
      if (const std::size_t length = marker_length(page, passage, block); length < block.text.plain.size())
        block.marker = block.text.plain.substr(0, length);
    // An element of several paragraphs may have reached the page or the column between two of them.
    const bool opens_anew = holds_paragraphs && is_upper(first_code_point(block.text.plain));
    if (block.kind == BlockKind::paragraph && claims.empty() && passage.started_earlier && !opens_anew)
      block.continues = Join::space;
    if (block.kind == BlockKind::paragraph && part.in_new_column &&
        !(opens_anew && ends_sentence(claims.back().block.text.plain)))
      block.continues = join_between(claims.back().block.text.plain, block.text.plain);
    claims.push_back({std::move(block), std::move(part.runs)});
  }
  return claims;
}

}  // namespace bifolio::layout::tags
