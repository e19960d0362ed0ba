#include "pdf/fonts.h"

#include <algorithm>
#include <initializer_list>

#include "model/unicode.h"

namespace bifolio::pdf {
namespace {

constexpr std::size_t kMostHeldFonts = 256;  // Files merged from many bring new fonts with every page.
constexpr int kItalicFlag = 1 << 6, kForceBoldFlag = 1 << 18;

using Words = std::initializer_list<std::string_view>;

bool has(std::string_view name, Words words) {
  return std::ranges::any_of(words, [&](auto word) { return name.contains(word); });
}

bool starts(std::string_view name, Words words) {
  return std::ranges::any_of(words, [&](auto word) { return name.starts_with(word); });
}

bool ends(std::string_view name, Words words) {
  return std::ranges::any_of(words, [&](auto word) { return name.ends_with(word); });
}

Repertoire repertoire_named(std::string_view name) {
  if (has(name, {"wingdings", "webdings", "dingbats", "fontawesome", "marvosym"}))
    return Repertoire::dingbats;
  if (starts(name, {"symbol", "standardsym"}) && !starts(name, {"symbola", "symbols"}))
    return Repertoire::symbol;
  return is_math_font(name) || math_encoding_of(name) ? Repertoire::math : Repertoire::text;
}

// TeX's fonts, and URW's and Libertine's, abbreviate their styles.
bool is_bold(std::string_view name) {
  return has(name, {"bold", "black", "heavy", "demi", "-bd", "-blk", "-hv"}) ||
         ends(name, {"-medi", "-mediital", ".b", ".bi", "-b", "-bi", "-w6", "-w7", "-w8"}) ||
         starts(name, {"cmb", "cmssbx", "cmmib", "sfbx", "sfbi", "sfsx", "sfrb", "ecbx", "linlibertinetb",
                       "linlibertineob", "linbiolinumtb", "linbiolinumob", "rtxb"});
}

bool is_italic(std::string_view name) {
  return has(name, {"ital", "obli", "slant", "kursiv"}) ||
         ends(name, {"-it", "boldit", "bdit", ".i", ".bi", "-i", "-bi"}) ||
         starts(name, {"cmti", "cmsl", "cmbxti", "cmbxsl", "cmssi", "cmmi", "sfti", "sfsl", "sfbi", "ecti",
                       "linlibertineti", "linlibertinetbi", "linlibertineoi"});
}

bool is_monospace(std::string_view name) {
  return (has(name, {"mono"}) && !has(name, {"monotype"})) ||
         has(name, {"courier", "consol", "menlo", "monaco", "typewriter", "nimbusmon", "sourcecode",
                    "firacode", "cascadia", "lettergothic", "cursor"}) ||
         starts(name, {"cmtt", "cmsltt", "cmitt", "sftt", "ectt", "txtt", "t1xtt"});
}

// The style and repertoire that a PostScript font name implies.
Typeface typeface_named(std::string_view full_name) {
  const std::string_view own_name = without_subset_prefix(full_name);
  const std::string name = lower_case(own_name);
  const Repertoire repertoire = repertoire_named(name);
  return {.font = {.name = std::string(own_name),
                   .bold = is_bold(name),
                   .italic = is_italic(name),
                   .monospace = is_monospace(name),
                   .math = is_math_font(name)},
          .repertoire = repertoire,
          .encoding = math_encoding_of(name)};
}

Typeface describe(pdfium::Font* handle) {
  const std::string name = fetch<char>(pdfium::FPDFFont_GetBaseFontName, handle);
  Typeface typeface = typeface_named(valid_utf8(name));
  const int flags = std::max(0, FPDFFont_GetFlags(handle));
  typeface.font.italic |= (flags & kItalicFlag) != 0 && !typeface.font.math;
  typeface.font.bold |= (flags & kForceBoldFlag) != 0 && !typeface.font.math;
  // Every other kind of font has a face, embedded or substituted, and so a family.
  typeface.type3 = name.empty() && fetch<char>(pdfium::FPDFFont_GetFamilyName, handle).empty();
  typeface.glyphless = typeface.font.name == "GlyphLessFont";
  typeface.handle = handle;
  typeface.weight_unknown =
      !typeface.font.bold && typeface.repertoire == Repertoire::text &&
      !has(lower_case(name), {"regu", "roman", "book", "light", "medium", "arial", "times", "cm"}) &&
      FPDFFont_GetIsEmbedded(handle) == 1 && !typeface.type3 && !typeface.glyphless;
  return typeface;
}

}  // namespace

std::string_view without_subset_prefix(std::string_view name) {
  constexpr std::size_t kPrefixLength = 6;
  while (name.size() > kPrefixLength + 1 && name[kPrefixLength] == '+') name.remove_prefix(kPrefixLength + 1);
  return name;
}

const Typeface& Typefaces::of(pdfium::Font* font) {
  const auto [entry, is_new] = held_.try_emplace(font);
  if (is_new) entry->second = {OwnedObject(FPDFPageObj_CreateTextObj(document_, font, 1)), describe(font)};
  return entry->second.typeface;
}

void Typefaces::trim() {
  if (held_.size() > kMostHeldFonts) held_.clear();
}

}  // namespace bifolio::pdf
