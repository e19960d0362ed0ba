// White space alone cannot tell two columns from a receipt. The content stream usually can, since producers
// write in reading order. A scan has no stream, and there the evidence is that columns hold long lines, or
// lines that pay no heed to the baselines of the other side.
#include "layout/order/columns.h"

#include <algorithm>
#include <cmath>

#include "layout/rules.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr float kMarkerWidth = 3;   // Ems. A strip this narrow holds bullets or numbers.
constexpr float kSameLine = 0.45f;  // Ems between two baselines.
constexpr float kLarger = 1.15f;    // A heading against its text.
constexpr float kMostLines = 2.f / 3;
constexpr int kProseLines = 3;

struct Side {
  Box box;
  Box others;  // Around what is not text.
  float text_height = 0;
  float size = 0;  // Of its first line.
  bool bold = false;
  std::vector<float> baselines;
  int pieces = 0, prose = 0, labels = 0, numeric = 0, code = 0;

  int lines() const { return static_cast<int>(baselines.size()); }
  bool is_prose(int least) const { return prose >= least && 3 * prose >= lines(); }
};

struct Sides {
  Side left, right;
  int crossings = 0;  // Lines that the stream follows over the gutter.
  int spaces = 0;     // Those of them whose gap may be just a loose word space.
  bool streamed = false;
};

Sides sides_of(Items items, const Gutter& gutter) {
  Sides sides;
  for (const Item& item : items) {
    const bool left = is_left_of(item, gutter);
    Side& side = left ? sides.left : sides.right;
    side.box = unite(side.box, item.box);
    if (!item.line) {
      side.others = unite(side.others, item.box);
      continue;
    }
    const TextLine& line = *item.line;
    if (side.baselines.empty()) {
      side.size = line.size;
      side.bold = line.bold;
    }
    if (side.baselines.empty() || item.box.bottom - side.baselines.back() > kSameLine * line.size) {
      side.baselines.push_back(item.box.bottom);
      side.text_height += line.size;
    }
    ++side.pieces;
    side.prose += is_prose_at(item, gutter);
    side.code += line.code;
    side.labels += ends_with_colon(line.text);
    side.numeric += line.content != Content::words;
    const bool crosses = left && item.followed_at >= gutter.right;
    sides.crossings += crosses;
    sides.spaces += crosses && item.followed_at - item.box.right < line.size;
    sides.streamed |= item.sequence != kNone;
  }
  return sides;
}

// How many lines have a line of the other side level with them.
int count_level(const Side& left, const Side& right) {
  const float tolerance = kSameLine * std::max(left.size, right.size);
  return static_cast<int>(std::ranges::count_if(left.baselines, [&](float y) {
    const auto other = std::ranges::lower_bound(right.baselines, y - tolerance);
    return other != right.baselines.end() && *other <= y + tolerance;
  }));
}

bool is_written_across(const Sides& sides) {
  return 2 * sides.crossings + sides.spaces > std::min(sides.left.lines(), sides.right.lines());
}

bool is_float_beside(const Side& side, const Side& other) {
  return (side.others.height() > side.text_height || other.lines() == 0) &&
         y_overlap(side.others, other.box) > 0;
}

struct Division : Sides {
  int fewer = std::min(left.lines(), right.lines());
  bool level = count_level(left, right) > kMostLines* fewer;  // The two sides share their baselines.
  bool some_prose = left.is_prose(kProseLines) || right.is_prose(kProseLines);
};

// A heading in the margin, beside the paragraph that it heads.
bool is_side_head(const Division& it) {
  return it.streamed && it.left.lines() == 1 && it.right.is_prose(2) && it.left.labels == 0 &&
         (it.left.bold > it.right.bold || it.left.size > kLarger * it.right.size);
}

// Without a content stream, only the font shows that a listing is aligned with spaces.
bool is_aligned_code(const Division& it) {
  return !it.streamed && it.left.code + it.left.numeric >= it.left.pieces && it.right.code == it.right.pieces;
}

bool has_labels_and_values(const Division& it) {
  return it.level && it.left.labels > 0 && 2 * it.left.labels >= it.fewer && !it.left.is_prose(kProseLines);
}

constexpr Rule<Division> kRules[] = {
    {"not_columns.one_under_the_other", false,
     [](auto& it) {
       return it.left.box == Box{} || it.right.box == Box{} || y_overlap(it.left.box, it.right.box) <= 0;
     }},
    {"columns.float", true,
     [](auto& it) { return is_float_beside(it.left, it.right) || is_float_beside(it.right, it.left); }},
    {"not_columns.code", false, is_aligned_code},
    {"columns.prose", true,
     [](auto& it) { return it.left.is_prose(kProseLines) && it.right.is_prose(kProseLines); }},
    {"not_columns.one_line", false,
     [](auto& it) { return it.level && std::max(it.left.lines(), it.right.lines()) == 1; }},
    {"not_columns.markers", false,
     [](auto& it) { return it.level && it.left.box.width() < kMarkerWidth * it.left.size; }},
    {"not_columns.labels", false, has_labels_and_values},
    {"not_columns.numbers", false,
     [](auto& it) { return it.level && it.right.numeric > kMostLines * it.right.pieces; }},
    {"columns.written_down", true, [](auto& it) { return it.streamed && !is_written_across(it); }},
    {"columns.side_head", true, is_side_head},
    {"not_columns.written_across", false, [](auto& it) { return it.streamed; }},
    {"columns.short_prose", true, [](auto& it) { return it.left.is_prose(2) && it.right.is_prose(2); }},
    {"columns.own_baselines", true,
     [](auto& it) { return !it.level && (it.some_prose || it.fewer > kProseLines); }},
    {"columns.long_prose", true,
     [](auto& it) {
       return it.some_prose && it.fewer > kProseLines &&
              std::max(it.left.prose, it.right.prose) > 2 * kProseLines;
     }},
    {"not_columns.rows", false, otherwise},
};

}  // namespace

bool is_prose_on_both_sides(Items items, const Gutter& gutter) {
  const Sides sides = sides_of(items, gutter);
  return sides.left.is_prose(kProseLines) && sides.right.is_prose(kProseLines);
}

bool is_written_across(Items items, const Gutter& gutter) {
  return is_written_across(sides_of(items, gutter));
}

GutterVerdict judge_gutter(Items items, const Gutter& gutter) {
  const auto* rule = decide(kRules, Division{sides_of(items, gutter)});
  return {rule->verdict, rule->name};
}

}  // namespace bifolio::layout
