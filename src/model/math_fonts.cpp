#include "model/math_fonts.h"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "model/unicode.h"

namespace bifolio {
namespace {

// TeX's encodings from code 0, with a space where a code is no character.
constexpr std::u32string_view kLetters =
    U"ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχ"
    U"ψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁0123456789.,</>⋆"
    U"∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢"
    U"ℓabcdefghijklmnopqrstuvwxyzıȷ℘\u20D7⁀";
constexpr std::u32string_view kSymbols =
    U"−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻"
    U"←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥"
    U"ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨"
    U"⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠";
constexpr std::u32string_view kExtensions =
    U"()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\"
    U"()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪|"
    U"⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁"
    U"∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√⎷⏐⏐‖↑↓⏞⏞⏟⏟⇑⇓";
constexpr std::u32string_view kAmsSymbols =
    U"⊡⊞⊠□■▪◊⧫↻↺⇌⇋⊟⊩⊪⊨↠↞⇇⇉⇈⇊↾⇂↿⇃↣↢⇆⇄↰↱"
    U"⇝↭↫↬≗≿≳⪆⊸∴∵≑≜≾≲⪅⪕⪖⋞⋟≼≦⩽≶‵ ≓≒≽≧⩾≷"
    U"⊏⊐⊳⊲⊵⊴★≬▼▶◀  △▲▽≖⋚⋛⪋⪌¥⇛⇚✓";
constexpr std::u32string_view kAmsNegations =
    U"≨≩≰≱≮≯⊀⊁≨≩≰≱⪇⪈⋠⋡⋨⋩⋦⋧≰≱⪵⪶⪹⪺⪉⪊≁≇╱╲"
    U"⊊⊋⊈⊉⫋⫌⫋⫌⊊⊋⊈⊉∦∤∤∦⊬⊮⊭⊯⋭⋬⋪⋫↚↛⇍⇏⇎↮⋇∅"
    U"∄ABCDEFGHIJKLMNOPQRSTUVWXYZˆˆ˜˜ "
    U"Ⅎ⅁    ℧ð≂ℶℷℸ⋖⋗⋉⋊∣∥∖∼∼≈≊⪸⪷↶↷ϝϰkℏℏ϶";
static_assert(kLetters.size() == 128 && kSymbols.size() == 128 && kExtensions.size() == 128);

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

std::u32string_view tex_encoding(std::string_view name) {
  if (starts_with_any(name, {"cmmi", "lmmathitalic", "rtxmi", "rpxmi", "ntxmi", "newtxmi"})) return kLetters;
  if (starts_with_any(name, {"msam", "txsya", "pxsya"})) return kAmsSymbols;
  if (starts_with_any(name, {"msbm", "txsyb", "pxsyb", "txsym"})) return kAmsNegations;
  if (starts_with_any(name, {"txsyc", "pxsyc", "txexa", "pxexa"})) return {};
  if (starts_with_any(name, {"cmsy", "cmbsy", "lmmathsymbols", "txsy", "txbsy", "pxsy", "mtsy"})) {
    return kSymbols;
  }
  if (starts_with_any(name, {"cmex", "lmmathextension", "txex", "pxex", "mtex"})) return kExtensions;
  return {};
}

}  // namespace

bool is_math_font(std::string_view name) {
  const std::string lower = lower_case(name);
  return !tex_encoding(lower).empty() || lower.contains("math") ||
         starts_with_any(
             lower, {"symbol", "standardsym", "opensymbol", "txmi",   "txbmi",    "txsy",         "txex",
                     "pxmi",   "pxsy",        "pxex",       "rtxbmi", "newtxbmi", "newpxmi",      "mtmi",
                     "rmtmi",  "mt2",         "mt-extra",   "eufm",   "eufb",     "eusm",         "eurm",
                     "euex",   "rsfs",        "dsrom",      "bbm",    "bbold",    "stmary",       "esint",
                     "lasy",   "mnsymbol",    "katex_",     "mjx",    "stixsize", "stixintegrals"});
}

char32_t tex_glyph(std::string_view font_name, unsigned code) {
  const std::u32string_view encoding = tex_encoding(lower_case(font_name));
  return code < encoding.size() && encoding[code] != U' ' ? encoding[code] : 0;
}

bool is_stretchy(char32_t c) {
  constexpr std::u32string_view kStretchy = U"()[]{}⌊⌋⌈⌉⟨⟩〈〉|∣‖∥/\\√⎷⏐∑∏∐∫∬∭∮⋃⋂⋀⋁⨀⨁⨂⨄⨆ˆ˜\u0302\u0303⏞⏟";
  return kStretchy.contains(c) || (c >= U'⎛' && c <= U'⎮');
}

}  // namespace bifolio
