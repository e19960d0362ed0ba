// White space alone cannot tell two columns from a receipt. The content stream usually can, since producers
// write in reading order. A scan has no stream, and there the evidence is that columns hold long lines, or
// lines that pay no heed to the baselines of the other side.
#include "layout/order/columns.h"

#include <algorithm>
#include <cmath>

namespace bifolio::layout {
namespace {

constexpr float kProseWidth = 9;  // Ems. The narrowest newspaper column is wider; labels and amounts are not.
constexpr float kDeepestIndent = 4;   // Ems from the gutter to a line that starts at it.
constexpr float kRaggedShare = 0.4f;  // Of its width, how far short of the gutter a line of prose may end.
constexpr float kMarkerWidth = 3;     // Ems. A strip this narrow holds bullets or numbers.
constexpr float kSameLine = 0.45f;    // Ems between two baselines.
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

bool is_prose(const Item& item, const Gutter& gutter) {
  const float width = item.box.width();
  if (!is_wide(item)) return false;
  return is_left_of(item, gutter) ? gutter.left - item.box.right < kRaggedShare * width
                                  : item.box.left - gutter.right < kDeepestIndent * item.size;
}

Sides sides_of(Items items, const Gutter& gutter) {
  Sides sides;
  for (const Item& item : items) {
    const bool left = is_left_of(item, gutter);
    Side& side = left ? sides.left : sides.right;
    side.box = unite(side.box, item.box);
    if (item.size == 0) {
      side.others = unite(side.others, item.box);
      continue;
    }
    if (side.baselines.empty()) {
      side.size = item.size;
      side.bold = item.bold;
    }
    if (side.baselines.empty() || item.box.bottom - side.baselines.back() > kSameLine * item.size) {
      side.baselines.push_back(item.box.bottom);
      side.text_height += item.size;
    }
    ++side.pieces;
    side.prose += is_prose(item, gutter);
    side.code += item.code;
    side.labels += item.label;
    side.numeric += item.numeric;
    const bool crosses = left && item.followed_at >= gutter.right;
    sides.crossings += crosses;
    sides.spaces += crosses && item.followed_at - item.box.right < item.size;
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

// A heading in the margin, beside the paragraph that it heads.
bool is_side_head(const Side& left, const Side& right) {
  return left.lines() < right.lines() && right.is_prose(2) && left.labels == 0 &&
         (left.bold > right.bold || left.size > 1.15f * right.size);
}

}  // namespace

bool is_wide(const Item& item) {
  return item.size > 0 && item.box.width() >= kProseWidth * item.size && !item.numeric;
}

bool is_prose_on_both_sides(Items items, const Gutter& gutter) {
  const Sides sides = sides_of(items, gutter);
  return sides.left.is_prose(kProseLines) && sides.right.is_prose(kProseLines);
}

bool is_written_across(Items items, const Gutter& gutter) {
  return is_written_across(sides_of(items, gutter));
}

bool divides_columns(Items items, const Gutter& gutter) {
  const Sides sides = sides_of(items, gutter);
  const Side &left = sides.left, &right = sides.right;
  if (left.box == Box{} || right.box == Box{} || y_overlap(left.box, right.box) <= 0) return false;
  const auto is_float = [](const Side& side, const Side& other) {
    return (side.others.height() > side.text_height || other.lines() == 0) &&
           y_overlap(side.others, other.box) > 0;
  };
  if (is_float(left, right) || is_float(right, left)) return true;
  if (!sides.streamed && left.code + left.numeric >= left.pieces && right.code == right.pieces)
    return false;  // Code is aligned with spaces.
  if (left.is_prose(kProseLines) && right.is_prose(kProseLines)) return true;

  const int fewer = std::min(left.lines(), right.lines());
  const bool level = 3 * count_level(left, right) > 2 * fewer;
  if (level) {
    if (std::max(left.lines(), right.lines()) == 1 || left.box.width() < kMarkerWidth * left.size)
      return false;
    if (2 * left.labels >= fewer && left.labels > 0 && !left.is_prose(kProseLines)) return false;
    if (3 * right.numeric > 2 * right.pieces) return false;
  }
  if (sides.streamed) return !is_written_across(sides) || (fewer == 1 && is_side_head(left, right));
  if (left.is_prose(2) && right.is_prose(2)) return true;
  const bool some_prose = left.is_prose(kProseLines) || right.is_prose(kProseLines);
  return some_prose ? !level || (fewer > kProseLines && std::max(left.prose, right.prose) > 2 * kProseLines)
                    : !level && fewer > kProseLines;
}

}  // namespace bifolio::layout
