#include "pdf/syllables.h"

#include <algorithm>

namespace bifolio::pdf {
namespace {

constexpr char32_t kFirstDevanagari = 0x900, kLastMyanmar = 0x109F, kFirstKhmer = 0x1780, kLastKhmer = 0x17FF;
constexpr int kLongestLine = 200;  // Glyphs.

bool is_brahmic(char32_t c) {
  return c >= kFirstDevanagari && (c <= kLastMyanmar || (c >= kFirstKhmer && c <= kLastKhmer));
}

void forget_guessed_space(Glyph& glyph) {
  if (glyph.space_before == Glyph::Space::guessed) glyph.space_before = Glyph::Space::none;
}

// PDFium sorts a line's objects by their origins, so a sign that is drawn by itself may fall behind the
// letters that follow it. The sign is the last of `glyphs`.
void restore_place(std::span<Glyph> glyphs) {
  const auto sign = glyphs.rbegin(), last = sign + std::min<int>(glyphs.size(), kLongestLine);
  const auto letter =
      std::find_if(sign + 1, last, [&](const Glyph& glyph) { return glyph.object <= sign->object; });
  if (letter != last) std::rotate(sign, sign + 1, letter);
}

// A syllable that /ActualText spells has only the box of its ink, or of a part of it. Producers that take
// such care also write their spaces.
void close_gap(Glyph& previous, const Glyph& next, const Scene& scene) {
  const TextObject& text = scene.texts[previous.object];
  const float gap = next.box.left - previous.box.right;
  if ((text.actual_text || scene.texts[next.object].actual_text) && is_brahmic(previous.code) &&
      is_brahmic(next.code) && next.space_before != Glyph::Space::written && gap > 0 && gap < text.size)
    previous.box.right = next.box.left;
}

}  // namespace

void join_syllables(std::span<Glyph> glyphs, const Scene& scene) {
  if (std::ranges::none_of(glyphs, is_brahmic, &Glyph::code)) return;
  const auto is_sign = [](const Glyph& glyph) { return is_brahmic(glyph.code) && is_combining(glyph.code); };
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    if (!is_brahmic(glyphs[i].code)) continue;
    if (i > 0 && is_brahmic(glyphs[i - 1].code)) forget_guessed_space(glyphs[i]);
    if (is_sign(glyphs[i])) restore_place(glyphs.first(i + 1));
  }
  // The gap before the next letter is measured from the whole syllable.
  for (std::size_t i = 1; i < glyphs.size(); ++i) {
    const Glyph& previous = glyphs[i - 1];
    if (is_sign(glyphs[i]) && glyphs[i].box.left < previous.box.right &&
        glyphs[i].box.right > previous.box.left)
      glyphs[i].box = unite(glyphs[i].box, previous.box);
    close_gap(glyphs[i - 1], glyphs[i], scene);
  }
}

}  // namespace bifolio::pdf
