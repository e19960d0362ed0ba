// Vertical writing keeps its glyphs upright, so no matrix gives it away, and many producers place each glyph
// by itself instead of using a vertical font. It shows only in where one glyph lies after another.
#include "pdf/vertical.h"

#include <algorithm>
#include <cmath>

namespace bifolio::pdf {
namespace {

// In ems. A column is set nearly solid, where the rows of a table have leading.
constexpr float kShortestStep = 0.3F, kLongestStep = 1.35F, kSolidStep = 1.15F;
constexpr float kColumnDrift = 0.3F;
constexpr float kPunctuationDrift = 0.8F;  // Commas and stops move to the upper right of their square.
constexpr float kIdeographCenter = 0.38F;  // Above the baseline.
constexpr std::ptrdiff_t kLeastColumn = 3;

bool is_punctuation(char32_t c) { return !is_letter(c) && !is_digit(c); }

bool lies_below(const Glyph& previous, const Glyph& next, float size) {
  if (next.axis != previous.axis) return false;
  const float step = (next.box.center().y - previous.box.center().y) / size;
  const float drift = std::abs(next.box.center().x - previous.box.center().x) / size;
  if (is_punctuation(previous.code) || is_punctuation(next.code))
    return step > kShortestStep && step < kLongestStep + kPunctuationDrift && drift < kPunctuationDrift;
  return step > kShortestStep && step < kLongestStep && drift < kColumnDrift;
}

void turn(std::span<Glyph> column, const Scene& scene) {
  const auto steady = std::ranges::find_if_not(column, is_punctuation, &Glyph::code);
  const float middle = (steady == column.end() ? column.front() : *steady).box.center().x;
  for (Glyph& glyph : column) {
    const float size = scene.texts[glyph.object].size, center = glyph.box.center().y;
    glyph.axis = {-glyph.axis.y, glyph.axis.x};
    glyph.baseline = -middle + kIdeographCenter * size;
    glyph.box = {center - size / 2, -middle - size / 2, center + size / 2, -middle + size / 2};
    glyph.space_before = Glyph::Space::none;
  }
  for (std::size_t i = 1; i < column.size(); ++i)
    if (is_punctuation(column[i - 1].code) || is_punctuation(column[i].code))
      column[i - 1].box.right = std::max(column[i - 1].box.left, column[i].box.left);
}

}  // namespace

void turn_vertical_columns(std::span<Glyph> glyphs, const Scene& scene) {
  const auto is_ideographic = [](const Glyph& glyph) {
    return glyph.code >= 0x2E80 && is_unspaced(glyph.code);
  };
  const auto ideographs = std::ranges::count_if(glyphs, is_ideographic);
  if (ideographs < kLeastColumn) return;

  std::vector<std::span<Glyph>> short_columns;
  std::ptrdiff_t turned = 0;
  for (std::size_t begin = 0, end = 0; begin < glyphs.size(); begin = end) {
    const float size = scene.texts[glyphs[begin].object].size;
    for (end = begin + 1; end < glyphs.size() && lies_below(glyphs[end - 1], glyphs[end], size);) ++end;
    const std::span<Glyph> column = glyphs.subspan(begin, end - begin);
    const auto count = std::ranges::count_if(column, is_ideographic);
    const float length = column.back().box.center().y - column.front().box.center().y;
    const bool is_solid = length < kSolidStep * size * (column.size() - 1);
    if (count >= (is_solid ? kLeastColumn : 2 * kLeastColumn)) {
      turn(column, scene);
      turned += count;
    } else if (count > 0) {
      const auto has_neighbour = [&](std::size_t i, std::size_t j) {
        return j < glyphs.size() && i < j && std::abs(glyphs[i].baseline - glyphs[j].baseline) < size / 2 &&
               glyphs[i].axis == glyphs[j].axis && glyphs[j].box.left > glyphs[i].box.left;
      };
      if (!has_neighbour(begin - 1, begin) && !has_neighbour(end - 1, end)) short_columns.push_back(column);
    }
  }
  // On a vertical page, the last few characters of a paragraph are a column too.
  if (2 * turned > ideographs)
    for (const std::span<Glyph> column : short_columns) turn(column, scene);
}

}  // namespace bifolio::pdf
