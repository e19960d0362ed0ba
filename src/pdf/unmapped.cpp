#include "pdf/unmapped.h"

#include <algorithm>

#include "pdf/spaces.h"

namespace bifolio::pdf {
namespace {

constexpr char32_t kFirstLigature = U'ﬀ', kFirstTriple = U'ﬃ', kLastLigature = U'ﬄ';
// In ems.
constexpr float kNarrowestTriple = 0.68F;
constexpr float kBulletGap = 0.25F;
constexpr float kNoInk = 0.005F;

struct Range {
  float least = 0, most = 0;

  bool holds(float value) const { return value >= least && value <= most; }
};

// In ems, wide enough for light and bold text faces. `foot` is the height of the ink's lower edge.
struct Shape {
  char32_t code = 0;
  Range width, height, foot;
};

constexpr Shape kShapes[]{
    {'.', {0.06F, 0.21F}, {0.06F, 0.21F}, {-0.03F, 0.02F}},
    {',', {0.08F, 0.24F}, {0.18F, 0.38F}, {-0.22F, -0.08F}},
    {U'’', {0.06F, 0.19F}, {0.18F, 0.33F}, {0.38F, 0.55F}},
    {'-', {0.18F, 0.38F}, {0.03F, 0.14F}, {0.16F, 0.32F}},
    {U'–', {0.39F, 0.68F}, {0.03F, 0.12F}, {0.16F, 0.32F}},
    {U'—', {0.72F, 1.1F}, {0.03F, 0.12F}, {0.16F, 0.32F}},
};

// A raised stroke is an apostrophe or a prime by what it follows, and a lone bar is a minus before a number.
char32_t in_context(char32_t likeness, const Glyph* previous, const Glyph* next) {
  const bool after_digit = previous && is_digit(previous->code);
  if (likeness == U'’' && after_digit) return U'′';
  if (likeness == U'’' && !(previous && is_letter(previous->code))) return kReplacementCharacter;
  if (likeness == U'–' && !after_digit && next && is_digit(next->code) &&
      next->space_before == Glyph::Space::none)
    return U'−';
  return likeness > ' ' ? likeness : kReplacementCharacter;
}

bool is_doubtful(const Glyph& glyph) { return !glyph.mapped || glyph.code == kReplacementCharacter; }

}  // namespace

char32_t punctuation_shaped_like(const Box& ink) {
  if (ink.height() < kNoInk) return ' ';
  for (const Shape& shape : kShapes)
    if (shape.width.holds(ink.width()) && shape.height.holds(ink.height()) && shape.foot.holds(-ink.bottom))
      return shape.code;
  return 0;
}

char32_t tex_punctuation(char32_t code, const Box& ink) {
  const bool floats = !ink.empty() && -ink.bottom > ink.height() / 2;
  if (!floats) return code;
  return code == '\\' ? U'“' : code == '{' ? U'–' : U'—';
}

void settle_unmapped_glyphs(std::span<Glyph> glyphs, const Scene& scene) {
  if (std::ranges::none_of(glyphs, is_doubtful)) return;
  std::vector<int> balance(scene.typefaces.size());  // Mapped glyphs less unmapped ones.
  for (const Glyph& glyph : glyphs) balance[scene.texts[glyph.object].typeface] += glyph.mapped ? 1 : -1;

  bool has_tex_quotes = false;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    Glyph& glyph = glyphs[i];
    if (!is_doubtful(glyph)) continue;
    has_tex_quotes |= glyph.code == U'“' && is_moved_in_tex(glyph.reported);
    if (has_tex_quotes && glyph.code == '"') glyph.code = U'”';
    const TextObject& text = scene.texts[glyph.object];
    const Glyph* previous = i > 0 && share_line(glyphs[i - 1], glyph, text.size) ? &glyphs[i - 1] : nullptr;
    const Glyph* next =
        i + 1 < glyphs.size() && share_line(glyph, glyphs[i + 1], text.size) ? &glyphs[i + 1] : nullptr;
    const bool in_mapped_font =
        balance[text.typeface] > 0 && scene.typefaces[text.typeface].repertoire == Repertoire::text;
    const auto is_letter_of_font = [&](const Glyph* other) {
      return other && other->code <= 'z' && is_letter(other->code) &&
             scene.texts[other->object].typeface == text.typeface;
    };
    if (glyph.code >= kFirstLigature && glyph.code <= kLastLigature) {
      // Distiller counts its extra glyphs down from the code of TeX's ffl, and the commonest is fi.
      if (glyph.code >= kFirstTriple && glyph.box.width() < kNarrowestTriple * text.size) glyph.code = U'ﬁ';
      if (!is_letter_of_font(previous) && !is_letter_of_font(next)) glyph.code = kReplacementCharacter;
    } else if (in_mapped_font) {
      glyph.code = kReplacementCharacter;
    }
    // Where a font names next to nothing, its punctuation would only hide that it is garbled.
    const bool is_alone = !(previous && is_doubtful(*previous)) && !(next && is_doubtful(*next));
    if (glyph.code == kReplacementCharacter && (in_mapped_font || is_alone))
      glyph.code = in_context(glyph.likeness, previous, next);
    const bool opens_item = !previous && next && next->box.left - glyph.box.right > kBulletGap * text.size &&
                            scene.texts[next->object].typeface != text.typeface &&
                            !scene.typefaces[text.typeface].font.math;
    if (glyph.code == kReplacementCharacter && opens_item) glyph.code = U'•';
  }
}

}  // namespace bifolio::pdf
