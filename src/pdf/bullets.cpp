#include "pdf/bullets.h"

#include <cmath>
#include <vector>

namespace bifolio::pdf {
namespace {

constexpr float kBulletGap = 0.4F;  // Ems: wider than a space.

struct Use {
  std::vector<Glyph*> glyphs;
  bool only_opens_lines = true;
};

// An x may be a tick, and a bold or italic letter a label or a variable.
bool may_be_bullet(const Glyph& glyph, const Typeface& typeface) {
  return glyph.code >= 'a' && glyph.code <= 'z' && glyph.code != 'x' &&
         typeface.repertoire == Repertoire::text && !typeface.font.bold && !typeface.font.italic &&
         !typeface.font.monospace;
}

bool opens_line(std::span<const Glyph> glyphs, std::size_t at, float em) {
  const Glyph& glyph = glyphs[at];
  const auto is_level = [&](std::size_t i) {
    return i < glyphs.size() && std::abs(glyphs[i].baseline - glyph.baseline) < em / 2;
  };
  return !is_level(at - 1) && is_level(at + 1) && glyphs[at + 1].box.left - glyph.box.right > kBulletGap * em;
}

}  // namespace

void find_lettered_bullets(std::span<Glyph> glyphs, const Scene& scene) {
  std::vector<Use> uses(scene.typefaces.size());
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    const TextObject& text = scene.texts[glyphs[i].object];
    Use& use = uses[text.typeface];
    if (!use.only_opens_lines) continue;
    use.glyphs.push_back(&glyphs[i]);
    use.only_opens_lines = glyphs[i].code == use.glyphs.front()->code &&
                           may_be_bullet(glyphs[i], scene.typefaces[text.typeface]) &&
                           opens_line(glyphs, i, text.size);
  }
  for (const Use& use : uses)
    if (use.only_opens_lines && use.glyphs.size() > 1)
      for (Glyph* glyph : use.glyphs) glyph->code = U'•';
}

}  // namespace bifolio::pdf
