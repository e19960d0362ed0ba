#include "pdf/words.h"

#include <algorithm>
#include <cmath>

#include "pdf/spaces.h"

namespace bifolio::pdf {
namespace {

// Fonts report their ascent and descent too wildly to use, so all type gets the usual ones.
constexpr float kAscent = 0.8F, kDescent = 0.2F;
constexpr float kBaselineSlack = 0.08F;  // Ems; the smallest shift of a subscript is 0.15.
constexpr float kItalicSlant = 0.1F;
constexpr float kSizeSlack = 0.02F;
constexpr float kRedrawShift = 0.35F;  // Of a glyph's width: nearer than this, it is the same one again.
constexpr float kWatermarkSlant = 0.25F, kWatermarkSize = 24;  // A sine, and points.

Direction direction_of(Point axis) {
  if (std::abs(axis.x) >= std::abs(axis.y)) return axis.x > 0 ? Direction::right : Direction::left;
  return axis.y > 0 ? Direction::down : Direction::up;
}

bool are_set_alike(const TextObject& a, const TextObject& b) {
  return a.typeface == b.typeface && std::abs(a.size - b.size) <= kSizeSlack * a.size && a.color == b.color &&
         a.invisible == b.invisible && a.marks == b.marks && a.thickened == b.thickened &&
         (a.slant > kItalicSlant) == (b.slant > kItalicSlant);
}

bool is_redrawn(const Glyph& previous, const Glyph& next) {
  return next.code == previous.code && !next.continues &&
         std::abs(next.box.left - previous.box.left) < kRedrawShift * previous.box.width();
}

bool carries_word_on(const Glyph& previous, const Glyph& next, const Scene& scene) {
  if (next.spaced || next.starts_run || next.link != previous.link || next.struck != previous.struck)
    return false;
  const TextObject& text = scene.texts[previous.object];
  if (next.object != previous.object && !are_set_alike(text, scene.texts[next.object])) return false;
  if (next.continues) return true;
  if (scene.typefaces[text.typeface].font.math || previous.stretchy || next.stretchy) return false;
  return std::abs(next.baseline - previous.baseline) <= kBaselineSlack * text.size || is_combining(next.code);
}

Word make_word(std::span<const Glyph> glyphs, const Scene& scene) {
  const Glyph& first = glyphs.front();
  const TextObject& text = scene.texts[first.object];
  Word word{.run = {.size = text.size,
                    .font = text.typeface,
                    .color = text.color,
                    .direction = direction_of(first.axis),
                    .space_before = first.spaced,
                    .artifact = text.marks.artifact,
                    .struck = first.struck,
                    .tag = text.marks.id,
                    .link = first.link},
            .glyphs = glyphs,
            .thickened = text.thickened,
            .slanted = text.slant > kItalicSlant};
  Run& run = word.run;
  Box box = type_box(first.box.left, first.box.right, first.baseline, text.size);
  if (first.stretchy) box = first.box;
  const Glyph* previous = nullptr;
  for (const Glyph& glyph : glyphs) {
    if (previous && is_redrawn(*previous, glyph)) {
      word.thickened = true;
      continue;
    }
    glyph.code < 0x80 ? run.text.push_back(static_cast<char>(glyph.code))
                      : append_plain(run.text, glyph.code);
    box.left = std::min(box.left, glyph.box.left);
    box.right = std::max(box.right, glyph.box.right);
    previous = &glyph;
  }
  const Transform to_page = line_to_page(first.axis);
  run.box = first.axis == Point{1, 0} ? box : to_page(box);
  const Point middle = to_page(Point{box.center().x, first.baseline});
  run.baseline = run.direction == Direction::right || run.direction == Direction::left ? middle.y : middle.x;
  // Large type across the page at an angle is a watermark.
  run.artifact |= text.size >= kWatermarkSize &&
                  std::min(std::abs(first.axis.x), std::abs(first.axis.y)) > kWatermarkSlant;
  return word;
}

// The words of a slanted line get one baseline, so that they are still found to be a line.
void keep_on_line(const Word& previous, Word& word) {
  const Glyph& first = word.glyphs.front();
  if (first.axis.x * first.axis.y != 0 && share_line(previous.glyphs.back(), first, word.run.size / 2))
    word.run.baseline = previous.run.baseline;
}

}  // namespace

Box type_box(float begin, float end, float baseline, float size) {
  return {begin, baseline - kAscent * size, end, baseline + kDescent * size};
}

std::vector<Word> form_words(std::span<const Glyph> glyphs, const Scene& scene) {
  constexpr std::size_t kShortWord = 4;
  std::vector<Word> words;
  words.reserve(glyphs.size() / kShortWord);
  for (std::size_t begin = 0, end = 0; begin < glyphs.size(); begin = end) {
    for (end = begin + 1; end < glyphs.size() && carries_word_on(glyphs[end - 1], glyphs[end], scene);) ++end;
    words.push_back(make_word(glyphs.subspan(begin, end - begin), scene));
    if (words.back().run.text.empty()) {
      words.pop_back();
    } else if (words.size() > 1) {
      keep_on_line(words[words.size() - 2], words.back());
    }
  }
  return words;
}

void erase_words(std::vector<Word>& words, const std::vector<bool>& doomed) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (doomed[i]) continue;
    if (i > 0 && doomed[i - 1] && kept > 0) {
      const Run& before = words[kept - 1].run;
      Run& run = words[i].run;
      const float gap = -std::min(x_overlap(before.box, run.box), y_overlap(before.box, run.box));
      run.space_before = gap > kWordGap * run.size;
    }
    if (kept != i) words[kept] = std::move(words[i]);
    ++kept;
  }
  words.resize(kept);
}

}  // namespace bifolio::pdf
