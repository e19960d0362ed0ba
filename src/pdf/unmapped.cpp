#include "pdf/unmapped.h"

#include <algorithm>

#include "pdf/spaces.h"

namespace bifolio::pdf {
namespace {

constexpr char32_t kFirstLigature = U'ﬀ', kFirstTriple = U'ﬃ', kLastLigature = U'ﬄ';
// In ems.
constexpr float kNarrowestTriple = 0.68F;
constexpr float kBulletGap = 0.25F;

bool is_doubtful(const Glyph& glyph) { return !glyph.mapped || glyph.code == kReplacementCharacter; }

}  // namespace

void settle_unmapped_glyphs(std::span<Glyph> glyphs, const Scene& scene) {
  if (std::ranges::none_of(glyphs, is_doubtful)) return;
  std::vector<int> balance(scene.typefaces.size());  // Mapped glyphs less unmapped ones.
  for (const Glyph& glyph : glyphs) balance[scene.texts[glyph.object].typeface] += glyph.mapped ? 1 : -1;

  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    Glyph& glyph = glyphs[i];
    if (!is_doubtful(glyph)) continue;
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
    const bool opens_item = !previous && next && next->box.left - glyph.box.right > kBulletGap * text.size &&
                            scene.texts[next->object].typeface != text.typeface &&
                            !scene.typefaces[text.typeface].font.math;
    if (glyph.code == kReplacementCharacter && opens_item) glyph.code = U'•';
  }
}

}  // namespace bifolio::pdf
