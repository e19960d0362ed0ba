#include "pdf/ligatures.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace bifolio::pdf {
namespace {

// Adobe's convention joins the names of the parts with underscores, and puts a variant's after a stop.
std::string letters_named(std::string_view name) {
  std::string letters;
  for (const auto part : std::views::split(name.substr(0, name.find('.')), '_')) {
    if (part.size() != 1 || !is_letter(part.front())) return {};
    letters += part.front();
  }
  return letters;
}

}  // namespace

void spell_named_ligatures(std::vector<Glyph>& glyphs, const Scene& scene, int page, Catalog& catalog) {
  const auto typeface_of = [&](const Glyph& glyph) -> const Typeface& {
    return scene.typefaces[scene.texts[glyph.object].typeface];
  };
  const auto may_be_named = [&](const Glyph& glyph) {
    return !glyph.mapped && typeface_of(glyph).repertoire == Repertoire::text && !typeface_of(glyph).type3;
  };
  if (std::ranges::none_of(glyphs, may_be_named)) return;

  std::map<pdfium::Font*, GlyphNames> names;
  const auto letters_of = [&](const Glyph& glyph) {
    const auto [font, is_new] = names.try_emplace(typeface_of(glyph).handle);
    if (is_new)
      font->second = catalog.glyph_names(page, fetch<char>(pdfium::FPDFFont_GetBaseFontName, font->first));
    const auto name = font->second.find(glyph.reported);
    return name == font->second.end() ? std::string() : letters_named(name->second);
  };
  for (const Glyph& glyph : std::exchange(glyphs, {})) {
    const std::string letters = may_be_named(glyph) ? letters_of(glyph) : std::string();
    if (letters.empty()) glyphs.push_back(glyph);
    for (const auto [index, letter] : std::views::enumerate(letters)) {
      Glyph& part = glyphs.emplace_back(glyph);
      part.code = letter;
      part.mapped = true;
      part.continues = index > 0;
      if (part.continues) part.space_before = Glyph::Space::none;
    }
  }
}

}  // namespace bifolio::pdf
