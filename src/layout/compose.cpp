#include "layout/compose.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "layout/hyphens.h"
#include "layout/line_text.h"
#include "layout/math/math.h"
#include "layout/turn.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr int kWidestIndent = 200;  // Characters.
constexpr int kMostBlankLines = 2;

// The heaviest value, if one outweighs all others together; found in one pass.
template <class Value>
struct Majority {
  Value value{};
  float lead = 0;

  void add(Value candidate, float weight) {
    lead += candidate == value ? weight : -weight;
    if (lead >= 0) return;
    value = candidate;
    lead = -lead;
  }
};

float mean_confidence(const PageContent& page, RunIds runs) {
  float sum = 0;
  for (const int id : runs) sum += page.runs[id].confidence;
  return runs.empty() ? 1 : sum / runs.size();
}

// Everything but the text.
Block outline_of(const PageContent& page, std::span<const TextLine> lines) {
  Block block;
  if (lines.empty()) return block;
  block.lines.reserve(lines.size());
  float confidence = 0;
  for (const TextLine& line : lines) {
    Box box;
    for (const int id : line.runs) box = unite(box, page.runs[id].box);
    block.lines.push_back({.box = box, .confidence = mean_confidence(page, line.runs)});
    block.box = unite(block.box, box);
    confidence += block.lines.back().confidence;
  }
  block.confidence = confidence / lines.size();
  if (!lines[0].runs.empty() && is_scanned(page.runs[lines[0].runs[0]])) block.origin = Origin::ocr;
  block.type = typography_of(page, lines);
  block.type.indent = block.lines[0].box.left - block.box.left;
  return block;
}

void drop_last_character(Text& text) {
  std::size_t size = text.plain.size() - 1;
  while (size > 0 && (text.plain[size] & 0xC0) == 0x80) --size;
  text.plain.resize(size);
  if (text.spans.empty() || text.spans.back().end <= size) return;
  text.spans.back().end = size;
  if (text.spans.back().begin == size) text.spans.pop_back();
}

bool splits_link(const Text& earlier, const Style& next) {
  if (next.link.empty() || earlier.spans.empty() || earlier.spans.back().style.link != next.link)
    return false;
  const std::string_view shown = std::string_view(earlier.plain).substr(earlier.plain.rfind(' ') + 1);
  const std::size_t at = next.link.find(shown);
  return shown.contains('.') && at != std::string::npos && at + shown.size() + 1 < next.link.size();
}

void join_line(Text& text, const Text& next, std::span<const Run> nearby) {
  const Style style = !next.spans.empty() && next.spans[0].begin == 0 ? next.spans[0].style : Style{};
  if (splits_link(text, style)) return;
  const bool in_formula =
      !text.spans.empty() && text.spans.back().end == text.plain.size() && text.spans.back().style.math;
  const Join join = in_formula ? Join::space : join_between(text.plain, next.plain, nearby);
  if (join == Join::space) append_space(text, style);
  if (join != Join::hyphen) return;
  const bool certain = last_code_point(text.plain) == U'\u00AD';
  drop_last_character(text);
  if (!certain) text.dropped_hyphens.push_back(text.plain.size());
}

// Only the runs are turned, so that a table of turned cells does not copy its page for each of them.
Block compose_turned(const PageContent& page, RunIds runs, Direction direction) {
  PageContent part{.frame = page.frame, .fonts = page.fonts, .links = page.links};
  for (const int id : runs) part.runs.push_back(page.runs[id]);
  part = turned(part, direction);
  std::vector<int> all(runs.size());
  std::iota(all.begin(), all.end(), 0);
  Block block = compose_lines(part, find_lines(part, all));
  move_boxes(block, part.to_page);
  return block;
}

float character_width(const PageContent& page, std::span<const TextLine> lines) {
  float width = 0, characters = 0;
  for (const TextLine& line : lines)
    for (const int id : line.runs) {
      width += page.runs[id].box.width();
      characters += count_code_points(page.runs[id].text);
    }
  return width / characters;
}

// How many times `unit` goes into `length`, within bounds even where the page's geometry is absurd.
int steps(float length, float unit, int most) {
  const float count = std::round(length / unit);
  return count > 0 ? static_cast<int>(std::min<float>(count, most)) : 0;
}

}  // namespace

Block compose(const PageContent& page, RunIds runs) {
  const auto upright = [&](int id) { return page.runs[id].direction == Direction::right; };
  if (std::ranges::all_of(runs, upright)) return compose_lines(page, find_lines(page, runs));
  Block block;
  for (const Direction direction : {Direction::right, Direction::down, Direction::up, Direction::left}) {
    std::vector<int> part;
    std::ranges::copy_if(runs, std::back_inserter(part),
                         [&](int id) { return page.runs[id].direction == direction; });
    if (part.empty()) continue;
    std::ranges::sort(part);
    Block next = compose_turned(page, part, direction);
    if (block.lines.empty())
      block = std::move(next);
    else
      append_block(block, next, " ");
  }
  return block;
}

Block compose_aside(const PageContent& page, RunIds runs, Aside aside) {
  Block block = compose(page, runs);
  block.type.aside = aside;
  return block;
}

Block compose_lines(const PageContent& page, std::span<const TextLine> lines) {
  Block block = outline_of(page, lines);
  const auto backward = [&](const TextLine& line) { return reads_right_to_left(page, line.runs); };
  const bool right_to_left = 2 * std::ranges::count_if(lines, backward) >= std::ssize(lines);
  const std::vector<InlineFormulas> formulas = find_inline_formulas(page, lines);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Text text = line_text(page, lines[i], right_to_left,
                                formulas.empty() ? std::span<const InlineFormula>() : formulas[i]);
    if (!block.text.empty() && !text.empty()) {
      join_line(block.text, text, runs_near(page, lines[i].runs[0]));
      block.lines[i - 1].end = std::min<std::size_t>(block.lines[i - 1].end, block.text.plain.size());
    }
    block.lines[i].begin = block.text.plain.size();
    block.text.append(text);
    block.lines[i].end = block.text.plain.size();
  }
  return block;
}

Block compose_code(const PageContent& page, std::span<const TextLine> lines) {
  Block block = outline_of(page, lines);
  block.kind = BlockKind::code;
  const float advance = character_width(page, lines);
  float pitch = INFINITY;
  for (std::size_t i = 1; i < lines.size(); ++i)
    pitch = std::min(pitch, std::max(lines[i].baseline - lines[i - 1].baseline, lines[i].size));

  std::string& text = block.text.plain;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i > 0)
      text.append(std::max(1, steps(lines[i].baseline - lines[i - 1].baseline, pitch, kMostBlankLines + 1)),
                  '\n');
    block.lines[i].begin = text.size();
    float x = block.box.left;
    int previous = kNone;
    for (const int id : lines[i].runs) {
      const Run& run = page.runs[id];
      const bool spaced = previous != kNone && space_between(page, previous, id);
      if (spaced || previous == kNone)
        text.append(std::max<int>(spaced, steps(run.box.left - x, advance, kWidestIndent)), ' ');
      text += run.text;
      x = run.box.right;
      previous = id;
    }
    block.lines[i].end = text.size();
  }
  return block;
}

Typography typography_of(const PageContent& page, std::span<const TextLine> lines) {
  Majority<const Font*> font;
  Majority<std::uint32_t> color;
  Majority<float> size;
  float all = 0, bold = 0, italic = 0;
  for (const TextLine& line : lines) {
    size.add(line.size, line.box.width());
    for (const int id : line.runs) {
      const Run& run = page.runs[id];
      const float weight = run.text.size();
      const Font& face = run_font(page, run);
      font.add(&face, weight);
      color.add(run.color, weight);

      if (face.math) continue;
      all += weight;
      bold += weight * face.bold;
      italic += weight * face.italic;
    }
  }
  return {.size = size.value,
          .font = font.value ? font.value->name : "",
          .bold = bold > kNearlyAll * all,
          .italic = italic > kNearlyAll * all,
          .color = color.value};
}

void append_block(Block& block, const Block& later, std::string_view separator) {
  if (!block.text.empty()) block.text.plain += separator;
  const std::uint32_t shift = block.text.plain.size();
  block.text.append(later.text);
  for (const Line& line : later.lines)
    block.lines.push_back({line.begin + shift, line.end + shift, line.box, line.confidence});
  block.box = unite(block.box, later.box);
}

}  // namespace bifolio::layout
