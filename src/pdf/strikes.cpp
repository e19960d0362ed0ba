// Nothing in a PDF says that text is struck: there is only a line that happens to lie on it. An underline,
// an overline and a fraction bar miss the bodies of the letters. A grid line or a table's rule may cross
// them, but it comes from elsewhere and goes on, whereas a strike begins and ends with its words.
#include "pdf/strikes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "pdf/cross_outs.h"
#include "pdf/visibility.h"

namespace bifolio::pdf {
namespace {

// All in ems.
constexpr float kLowest = 0.14F, kHighest = 0.48F;  // Above the baseline. Both lines of a double strike fit.
constexpr float kThickest = 0.25F;
constexpr float kFlush = 0.15F, kSpace = 0.4F, kOvershoot = 0.8F;  // By which a line is longer at one end.

constexpr float kJoint = 1;           // Points between two pieces of one line, along it
constexpr float kSameLevel = 0.1F;    // and across.
constexpr float kLeastFilled = 0.6F;  // Of a line that overhangs, the share that runs through letters.

// A line as it is seen, in the frame of the text that runs along it. It may be drawn in many pieces.
struct Line {
  Box box;
  std::vector<int> pieces;
  std::vector<Glyph*> crossed;
};

float level_of(const Line& line) { return line.box.center().y; }

bool is_square(Point axis) {
  constexpr float kSkew = 0.01F;
  return std::abs(axis.x * axis.y) < kSkew;
}

// By level.
std::vector<Line> lines_along(Point axis, std::span<const Rule> rules) {
  std::vector<std::pair<Box, int>> pieces;
  for (const auto& [index, rule] : std::views::enumerate(rules))
    if (const Box box = page_to_line(axis)(rule.box); box.width() > box.height())
      pieces.emplace_back(box, index);
  std::ranges::sort(pieces, {}, [](const auto& piece) { return piece.first.center().y; });
  const auto are_level = [](const auto& a, const auto& b) {
    return b.first.center().y - a.first.center().y <= kSameLevel;
  };
  std::vector<Line> lines;
  for (auto begin = pieces.begin(); begin != pieces.end();) {
    auto end = std::adjacent_find(begin, pieces.end(), std::not_fn(are_level));
    if (end != pieces.end()) ++end;
    std::ranges::sort(begin, end, {}, [](const auto& piece) { return piece.first.left; });
    for (auto piece = begin; piece != end; ++piece) {
      if (piece == begin || piece->first.left > lines.back().box.right + kJoint) lines.emplace_back();
      lines.back().box = unite(lines.back().box, piece->first);
      lines.back().pieces.push_back(piece->second);
    }
    begin = end;
  }
  std::ranges::sort(lines, {}, level_of);
  return lines;
}

// `glyphs` are those of one text object.
void cross(std::span<Glyph> glyphs, float size, std::span<Line> lines) {
  const float baseline = glyphs.front().baseline;
  for (auto line = std::ranges::lower_bound(lines, baseline - kHighest * size, {}, level_of);
       line != lines.end() && level_of(*line) <= baseline - kLowest * size; ++line) {
    if (line->box.height() > kThickest * size) continue;
    for (Glyph& glyph : glyphs)
      if (const float x = glyph.box.center().x; x >= line->box.left && x <= line->box.right)
        line->crossed.push_back(&glyph);
  }
}

bool is_alphanumeric(const Glyph& glyph) { return is_letter(glyph.code) || is_digit(glyph.code); }

bool is_math(const Glyph& glyph, const Scene& scene) {
  return scene.typefaces[scene.texts[glyph.object].typeface].font.math;
}

// The side of a box or a tick of an axis.
bool turns_a_corner(const Line& line, Point axis, std::span<const Rule> rules, float size) {
  return std::ranges::any_of(rules, [&](const Rule& rule) {
    const Box box = page_to_line(axis)(rule.box).grown(kSameLevel, kSameLevel);
    return box.height() > std::max(box.width(), size / 2) &&
           (box.contains(Point{line.box.left, level_of(line)}) ||
            box.contains(Point{line.box.right, level_of(line)}));
  });
}

// Ruled paper, a grid or a table has other lines of just this length, which run through nothing.
bool is_part_of_ruling(const Line& line, std::span<const Line> lines) {
  return std::ranges::any_of(lines, [&](const Line& other) {
    return other.crossed.empty() && std::abs(other.box.left - line.box.left) < kJoint &&
           std::abs(other.box.right - line.box.right) < kJoint;
  });
}

bool is_strike(const Line& line, std::span<const Line> lines, std::span<const Rule> rules,
               const Scene& scene) {
  if (line.crossed.empty()) return false;
  Box words;
  float filled = 0;
  bool has_words = false;
  for (const Glyph* glyph : line.crossed) {
    words = unite(words, glyph->box);
    if (!glyph->continues) filled += glyph->box.width();
    has_words |= is_alphanumeric(*glyph) && !is_math(*glyph, scene);
  }
  const Glyph& first = *line.crossed.front();
  const TextObject& text = scene.texts[first.object];
  const Rule& rule = rules[line.pieces.front()];
  const bool is_in_their_ink = rule.color == text.color;
  const auto [nearer, further] =
      std::minmax({(words.left - line.box.left) / text.size, (line.box.right - words.right) / text.size});

  // Arrows and some symbols are built of a rule and a sign.
  if (!has_words && (!is_in_their_ink || further > kFlush || is_math(first, scene))) return false;
  if (line.box.width() < kLeastFilled * words.width() || turns_a_corner(line, first.axis, rules, text.size))
    return false;
  if (further <= kSpace && (is_in_their_ink || rule.order > text.order)) return true;
  if (is_part_of_ruling(line, lines)) return false;
  // A pen overshoots, and a word processor strikes a tab too.
  return further <= kOvershoot || filled >= kLeastFilled * line.box.width() ||
         (is_in_their_ink && std::abs(nearer) <= kFlush && line.crossed.size() > 1);
}

// Returns which of the rules are strikes.
std::vector<bool> strike_by_lines(std::span<Glyph> glyphs, std::span<const Rule> rules, const Scene& scene,
                                  const LoadedPage& page) {
  if (rules.empty()) return {};
  std::map<std::pair<float, float>, std::vector<Line>> lines;  // By the axis that they lie along.
  const auto share_object = [](const Glyph& a, const Glyph& b) { return a.object == b.object; };
  for (const std::span<Glyph> text : glyphs | std::views::chunk_by(share_object)) {
    if (!is_square(text.front().axis) || text.front().stretchy) continue;
    const Point axis{std::round(text.front().axis.x), std::round(text.front().axis.y)};
    const auto [along, is_new] = lines.try_emplace({axis.x, axis.y});
    if (is_new) along->second = lines_along(axis, rules);
    cross(text, scene.texts[text.front().object].size, along->second);
  }
  std::map<std::uint32_t, bool> layers_on{{0, true}};
  const auto shows = [&](const Rule& rule) {
    const auto [layer, is_new] = layers_on.try_emplace(rule.layer);
    if (is_new) layer->second = leaves_ink(rule.handle, rule.box, page);
    return layer->second;
  };
  std::vector<bool> strikes(rules.size());
  for (const std::vector<Line>& parallel : lines | std::views::values) {
    for (const Line& line : parallel) {
      if (!is_strike(line, parallel, rules, scene)) continue;
      if (shows(rules[line.pieces.front()]))
        for (Glyph* glyph : line.crossed) glyph->struck = true;
      for (const int piece : line.pieces) strikes[piece] = true;
    }
  }
  return strikes;
}

void strike_in_areas(std::span<Glyph> glyphs, std::span<const Box> areas, const Scene& scene) {
  if (areas.empty()) return;
  for (Glyph& glyph : glyphs) {
    const Point middle = middle_of(glyph, scene);
    glyph.struck |= std::ranges::any_of(areas, [&](const Box& area) { return area.contains(middle); });
  }
}

// A redline sets the new words hard against the old, and "5,0007,500" is neither amount.
void part_from_live_text(std::span<Glyph> glyphs) {
  constexpr std::u32string_view kOpening = U"([{“‘\"'$€£¥", kClosing = U".,;:!?)]}”’\"'%";
  for (std::size_t i = 1; i < glyphs.size(); ++i) {
    Glyph &previous = glyphs[i - 1], &next = glyphs[i];
    if (next.continues || is_combining(next.code)) next.struck = previous.struck;
    if (previous.struck == next.struck) continue;
    const bool opens_number = i + 1 < glyphs.size() && is_digit(glyphs[i + 1].code) && !glyphs[i + 1].spaced;
    next.spaced |= !kOpening.contains(previous.code) && (!kClosing.contains(next.code) || opens_number);
  }
}

}  // namespace

std::optional<Notice> find_strikes(std::span<Glyph> glyphs, Scene& scene, const LoadedPage& page,
                                   const Annotations& annotations) {
  const std::vector<bool> strikes = strike_by_lines(glyphs, scene.rules, scene, page);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < strikes.size(); ++i)
    if (!strikes[i]) scene.rules[kept++] = scene.rules[i];
  scene.rules.resize(kept);
  strike_by_lines(glyphs, annotations.lines, scene, page);
  strike_in_areas(glyphs, annotations.struck_areas, scene);
  const bool is_unclear = find_cross_outs(glyphs, scene, page, annotations.strokes);
  if (std::ranges::any_of(glyphs, &Glyph::struck)) part_from_live_text(glyphs);
  if (!is_unclear) return {};
  return Notice{Notice::Kind::doubtful,
                "A stroke runs across some of the text, and may cross it out. View the page to check."};
}

}  // namespace bifolio::pdf
