// Tills and typewriters print in a fixed pitch too. So a stack of such lines is code only if it has the signs
// and the small letters of code, on a page that sets its other text proportionally.
#include "vision/type/code.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/unicode.h"
#include "vision/type/spacing.h"

namespace bifolio::vision {
namespace {

constexpr float kNextLine = 1.7F, kDeepestIndent = 3;  // In heights.
constexpr std::size_t kLookBack = 8;                   // Other columns lie between the lines of a stack.
constexpr float kSureShare = 0.3F;  // Of a stack's lines. The others may be too short or too plain to tell.

struct Listing {
  int lines = 0, fixed = 0, signed_lines = 0;
  int small_letters = 0, capitals = 0;

  void add(const Recognition& recognition, bool is_fixed) {
    const std::string text = recognition.text();
    ++lines;
    fixed += is_fixed;
    signed_lines += text.find_first_of("{}[]<>=\\_") != std::string::npos || text.contains("//") ||
                    text.contains("::") || text.ends_with(");") || text.contains("()");
    small_letters += std::ranges::count_if(recognition.glyphs, is_lower, &Glyph::character);
    capitals += std::ranges::count_if(recognition.glyphs, is_upper, &Glyph::character);
  }
  bool is_code() const {
    return fixed >= kSureShare * lines && signed_lines >= kSureShare * lines && small_letters > capitals;
  }
};

bool lies_under(const OrientedRect& above, const OrientedRect& rect) {
  const Point offset =
      rotation(-rect.angle)(Point{rect.center.x - above.center.x, rect.center.y - above.center.y});
  const float height = std::max(above.height, rect.height);
  return offset.y < kNextLine * height &&
         std::abs(offset.x) <
             (above.length + rect.length) / 2.F + (offset.y > height / 2) * kDeepestIndent * height;
}

}  // namespace

std::vector<bool> find_code(std::span<const TextLine> lines) {
  std::vector<Listing> listings(lines.size());  // Each at the place of its first line.
  std::vector<std::size_t> first(lines.size());
  std::ranges::iota(first, 0);
  bool has_prose = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Pitch pitch = spacing_of(lines[i].recognition).pitch;
    has_prose |= pitch == Pitch::proportional;
    if (pitch == Pitch::proportional) continue;
    for (std::size_t above = i - std::min(i, kLookBack); above < i; ++above) {
      if (listings[first[above]].lines > 0 && lies_under(lines[above].rect, lines[i].rect))
        first[i] = first[above];
    }
    listings[first[i]].add(lines[i].recognition, pitch == Pitch::fixed);
  }
  std::vector<bool> code(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) code[i] = has_prose && listings[first[i]].is_code();
  return code;
}

}  // namespace bifolio::vision
