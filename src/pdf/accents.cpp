#include "pdf/accents.h"

#include "pdf/spaces.h"

namespace bifolio::pdf {
namespace {

constexpr int kLongestLine = 200;  // Glyphs.

char32_t mark_of(char32_t c) { return c == '`' || c >= 0xA8 ? combining_accent(c) : 0; }

// An accent is mostly drawn next to its letter. But one that is a text object of its own is sorted by PDFium
// behind the whole object that holds the letter, which may be the rest of the line.
int letter_under(std::span<const Glyph> glyphs, int at, const Scene& scene) {
  const Glyph& accent = glyphs[at];
  const char32_t mark = mark_of(accent.code);
  const float middle = accent.box.center().x, size = scene.texts[accent.object].size;
  const auto is_on_line = [&](int i) {
    return i >= 0 && i < std::ssize(glyphs) && share_line(glyphs[i], accent, size);
  };
  const auto takes_it = [&](int i) {
    const Glyph& letter = glyphs[i];
    const bool is_under =
        (middle > letter.box.left && middle < letter.box.right) || (mark == accent.code && i == at - 1);
    return is_under && !scene.typefaces[scene.texts[letter.object].typeface].font.math &&
           with_accent(letter.code, mark) != 0;
  };
  for (int step = 1; step < kLongestLine && (is_on_line(at + step) || is_on_line(at - step)); ++step)
    for (const int i : {at + step, at - step})
      if (is_on_line(i) && takes_it(i)) return i;
  return kNone;
}

}  // namespace

void join_accents(std::vector<Glyph>& glyphs, const Scene& scene) {
  bool joined = false;
  for (int i = 0; i < std::ssize(glyphs); ++i) {
    Glyph& accent = glyphs[i];
    const char32_t mark = mark_of(accent.code);
    const int at = mark == 0 ? kNone : letter_under(glyphs, i, scene);
    if (at == kNone) continue;
    glyphs[at].code = with_accent(glyphs[at].code, mark);
    if (at == i + 1)
      glyphs[at].space_before = accent.space_before;
    else if (i + 1 < std::ssize(glyphs) && glyphs[i + 1].space_before == Glyph::Space::guessed)
      glyphs[i + 1].space_before = Glyph::Space::none;
    accent.code = 0;
    joined = true;
  }
  if (joined) std::erase_if(glyphs, [](const Glyph& glyph) { return glyph.code == 0; });
}

}  // namespace bifolio::pdf
