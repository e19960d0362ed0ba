#include "pdf/math_fonts.h"

#include <algorithm>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::pdf {
namespace {

// TeX's own encodings.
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

// The fonts of mathabx and esint name each glyph after the letter that TeX's text fonts have at its code.
constexpr std::u32string_view kCork =
    U"`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u200C‰ıȷﬀﬁﬂﬃﬄ"
    U"␣!\"#$%&’()*+,-./0123456789:;<=>?"
    U"@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
    U"‘abcdefghijklmnopqrstuvwxyz{|}~\u00AD"
    U"ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§"
    U"ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£"
    U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖŒØÙÚÛÜÝÞẞ"
    U"àáâãäåæçèéêëìíîïðñòóôõöœøùúûüýþß";
constexpr std::u32string_view kMathabxA =
    U"+−×÷·∘∗∗±∓⋉⋊⋄•⋆✶=≡∼≈≃≅≍∣≠≢≁≉≄≇≭∤"
    U"¬≪≫#⊢⊣⊬ ⊨⫤⊭ ⊩⫣⊮ °′″‴⁗♭♮♯∞∝†‡∑∏⨿√"
    U"∀∁∂ ∃∄Ⅎ⅁∅⌀⊤⊥  ⋏⋎∈∋∉∌∉∌⋶⋽∩∪⊎⊓⊔ ∧∨"
    U"⊕⊖⊗⨸⊙⊚⊛⊛    ◯⊘⦸ ()[]{}⟦⟧⟨⟩\\/|‖⦀\u0338"
    U"⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊊⊋⫅⫆⊈⊉⫋⫌⫋⫌⋐⋑  ⊲⊳⋪⋫⊴⊵⋬⋭"
    U"<>≮≯≤≥≰≱≤≥≰≱⪇⪈≦≧≰≱≨≩≨≩⪕⪖  ≶≷⋚⋛⪋⪌"
    U"≲≳≴≵⋦⋧⪅⪆  ⪉⪊⋖⋗⋘⋙←→↑↓↖↗↙↘↔↕↚↛↮−↦ "
    U"↼⇀↽⇁↿⇃↾⇂⇋⇌⥮⥯    ⇐⇒⇑⇓⇔⇕⇍⇏⇎=      ";
constexpr std::u32string_view kMathabxB =
    U"∔∸⨰⋇⋅□∗∗  ∗⋇⬩▪★✶≐⩦≑≓≒≔≕≏ ≎≗≖≜≙  "
    U"≬⌣⌢#⋋⋌⋔⋈⊫ ⊯ ⊪         ∴∵˚˙¨  ∠∡∢"
    U"☉☿♀⊕♂♃♄♅♆♇♁☾☽○● ♈♉♊ ♌ ♎♏⊼⊻⩞⩣⋒⋓⩎⩏"
    U"⊞⊟⊠ ⊡⧇⧆⧆    □⧄⧅ ⟮⟯⌈⌉⌊⌋  ⌜⌝⌞⌟  |\u0338"
    U"⊏⊐  ⊑⊒⋢⋣⋤⋥⋤⋥            ▵▿◃▹▴▾◀▶"
    U"≺≻⊀⊁≼≽⋠⋡⪯⪰⋠⋡⪱⪲        ⋞⋟        "
    U"≾≿  ⋨⋩⪷⪸  ⪹⪺  ⪻⪼⇇⇉⇈⇊⇆⇄⇅⇵⥢⥤⥣⥥⥪⥬⥫⥭"
    U"⥊⥋↪↩╱╲  ↰↱↲↳↫↬  ↶↷    ↺↻⇜⇝↭ ⟲⟳⟲⟳";
constexpr std::u32string_view kMathabxX =
    U"((((⎛⎝⎜|))))⎞⎠⎟‖[[[[⎡⎣⎢⦀]]]]⎤⎦⎥|"
    U"{{{{⎧⎩⎨⎪}}}}⎫⎭⎬⎪⟦⟦⟦⟦    ⟧⟧⟧⟧    "
    U"⟨⟨⟨⟨⟩⟩⟩⟩\\\\\\\\////⌈⌈⌈⌈⌉⌉⌉⌉⌊⌊⌊⌊⌋⌋⌋⌋"
    U"√√√√√⎷⏐⏐⏞⏞⏞⏞⏟⏟⏟⏟ˆˇ˜¯\u20D7 ⟮⟯ˆˆˆˆˇˇˇˇ"
    U"˜˜˜˜¯¯¯¯\u20D7\u20D7\u20D7\u20D7    +⨉∁⋂⋃⨄⨅⨆ ⋀⋁⋏⋎↑↓⏐"
    U"+⨉∁⋂⋃⨄⨅⨆ ⋀⋁⋏⋎⇑⇓‖∑∏∐∫∬∭∮∯∑∏∐∫∬∭∮∯"
    U"⨁⊖⨂ ⨀           ⊞⊟⊠ ⊡           "
    U"⨁⊖⨂ ⨀           ⊞⊟⊠ ⊡           ";
constexpr std::u32string_view kIntegrals = U" ∫∫∬∬∭∭⨌⨌  ∮∮∯∯⨖⨖      ∳∳∲∲∲∲∳∳⨏⨏∯∯";
static_assert(kCork.size() == 256 && kMathabxA.size() == 256 && kMathabxB.size() == 256 &&
              kMathabxX.size() == 256);

// Those of yhmath are named after the Macintosh's letters.
constexpr std::u32string_view kMacRoman =
    U"ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥"
    U"¥µ∂∑∏π∫ªºΩæø¿¡¬√ƒ≈∆«»…\u00A0ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰Â";
constexpr std::u32string_view kYhmath =
    U"(((((((((())))))))))[[[]]]⌊⌊⌊⌋⌋⌋⌈⌈⌈⌉⌉⌉{{{}}}⟨⟨⟨⟨⟨⟨⟨⟨"
    U"⟨⟨⟩⟩⟩⟩⟩⟩⟩⟩⟩⟩////\\\\\\\\√√√√√√√√√√ˆˆˆˆˆˆˆˆˆˆ˜˜˜˜˜˜˜˜˜˜";

constexpr std::u32string_view kStixCalligraphic =
    U"\uE22D\uE22E\uE22F\uE230\uE231\uE232\uE233\uE234\uE235\uE236\uE237\uE238\uE239"
    U"\uE23A\uE23B\uE23C\uE23D\uE23E\uE23F\uE240\uE241\uE242\uE243\uE244\uE245\uE246";
constexpr std::u32string_view kCapitals = U"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct Family {
  std::string_view names;  // Parts of names, with spaces between them.
  MathEncoding encoding;
};

// The first that fits is taken. Ghostscript maps a few of TeX's glyphs to letters that have no likeness.
constexpr Family kFamilies[] = {
    {"tex-matha", {kMathabxA, kCork, kMathabxA}},
    {"tex-mathb", {kMathabxB, kCork, kMathabxB}},
    {"tex-mathx", {kMathabxX, kCork, kMathabxX}},
    {"esint", {kIntegrals, kCork, kIntegrals}},
    {"yhcmex", {kExtensions, kMacRoman, kYhmath}},
    {"stixmathcalligraphy", {{}, kStixCalligraphic, kCapitals}},
    {"lasy", {{}, U"\1\2\3\4✁✂✃✄012✵✶✷3✸;❀<❁=❂", U"⊲⊴⊳⊵⊲⊴⊳⊵℧⋈□℧⋈□◊◊⇝⇝⊏⊏⊐⊐"}},
    {"stmary", {{}, U"JKqrstyz{|9", U"⟦⟧⟦⟦⟦⟦⟧⟧⟧⟧⦀"}},
    {"mnsymbol", {{}, U"RX", U"|‖"}},
    {"txsyc pxsyc", {{}, U"\x1B,./01<=BC~\x7F", U"≅≠≢≁≉⊄∉∌≔≕⟦⟧"}},
    {"txexa pxexa", {{}, U"\x12\x13\x14\x15\x16\x17!\"#$>?", U"⟦⟧⟦⟧⟦⟧∬∬∭∭⨏⨏"}},
    {"txexs pxexx",
     {kExtensions, U"\x9A\x9B\x9C\x9D\x9E\x9F©ª«¬\xAD®ÃÄÇÈÉÊËÌÍÎÐÑÒÓÔÕÖØÙÚÛÜÝÞ",
      U"ˆˆˆ˜˜˜⎛⎞⎝⎠⎜⎟⨆⨆⨀⨀⨁⨁⨂⨂∑∏⋃⋂⨄⋀⋁∑∏⋃⋂⨄⋀⋁∐∐"}},
    {"msam txsya pxsya", {kAmsSymbols, U"\u0589\u058C", U"↠↣"}},
    {"msbm txsyb pxsyb txsym mathdesignsymbolb", {kAmsNegations}},
    {"cmmi mathitalic math-letters rtxmi rpxmi ntxmi newtxmi",
     {kLetters, U"ǫ\u031F\u033A\u0592\u0593", U"ϵϖϱ↪↩"}},
    {"cmsy cmbsy mathsymbols math-symbols -symbol-10 txsy txbsy pxsy mtsy", {kSymbols}},
    {"cmex euex mathextension -extension txex pxex mtex", {kExtensions}},

    // The Advent typesetter, which Elsevier and many others use, has TeX's fonts under numbers. It gives
    // new codes below the space to some glyphs in each file.
    {"advp4c4e74", {{}, U"ðÞ¼þ½fghijkpr!012689", U"()=+[{}⟨⟩|‖√∇→′∞∈\u0338∀∃"}},
    {"advp4c4e51", {{}, U":;=@`", U".,/∂ℓ", true}},
    {"advp4c4e46", {{}, U"PQRXYZðpqrs", U"∑∏∫∑∏∫∫√√√√"}},
    {"advpsmp10 advpsmp13",
     {{}, U"abcdefghijklmnpqrstuvwx/CDHKNPRUWX", U"αβγδεζηθικλμνξπρστυφχψωϕΓΔΘΛΞΠΣΦΨΩ", true}},
    {"advgreekm", {{}, U"abcdefghiklmnpqrstuwxyzDFGLPQSWXY", U"αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ", true}},
    {"mathematicalpi-one greekwithmathpi advps586b advps7da6 advp7da6",
     {{}, U"1234567890,.#$;abdglmprstDS", U"+−×÷=±∓°′″<>≤≥∼αβδγλμπρστΔΣ", true}},
};
static_assert(std::ranges::all_of(kFamilies, [](const Family& family) {
  return family.encoding.meant.size() <= family.encoding.claimed.size();
}));

// Type 1 versions of TeX's fonts repeat the control codes from 0xA1, for programs that cannot use them.
char32_t tex_code(char32_t code) {
  if (code >= 0xA1 && code <= 0xAA) return code - 0xA1;
  return code >= 0xAD && code <= 0xC3 ? code - 0xA3 : code;
}

char32_t look_up(std::u32string_view table, std::size_t at) {
  return at < table.size() && table[at] != U' ' ? table[at] : kReplacementCharacter;
}

bool has_any(std::string_view parts, auto test) {
  return std::ranges::any_of(std::views::split(parts, ' '),
                             [&](auto part) { return test(std::string_view(part)); });
}

}  // namespace

char32_t MathEncoding::character(char32_t code, bool mapped) const {
  if (!mapped && code < by_code.size()) return look_up(by_code, code);
  if (const std::size_t at = claimed.find(code); at != claimed.npos) return look_up(meant, at);
  return mapped || (code == ' ' && by_code.empty()) ? 0 : look_up(by_code, tex_code(code));
}

const MathEncoding* math_encoding_of(std::string_view name) {
  for (const Family& family : kFamilies)
    if (has_any(family.names, [&](std::string_view part) { return name.contains(part); }))
      return &family.encoding;
  return nullptr;
}

bool is_math_font(std::string_view name) {
  constexpr std::string_view kOthers =
      "symbol standardsym opensymbol txmi txbmi pxmi rtxbmi newtxbmi newpxmi mtmi rmtmi mt2 mt-extra eufm "
      "eufb eusm eusb eurm eurb rsfs dsrom dsss bbm bbold boondox dutchcal katex_ mjx stixsize stixintegrals";
  if (const MathEncoding* encoding = math_encoding_of(name)) return !encoding->is_in_text;
  return name.contains("math") ||
         has_any(kOthers, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

char32_t ligature_of(std::u32string_view letters) {
  constexpr std::pair<std::u32string_view, char32_t> kLigatures[] = {
      {U"ff", U'ﬀ'},  {U"fi", U'ﬁ'}, {U"fl", U'ﬂ'}, {U"ffi", U'ﬃ'},
      {U"ffl", U'ﬄ'}, {U"IJ", U'Ĳ'}, {U"ij", U'ĳ'}, {U"SS", U'ẞ'}};
  for (const auto& [spelled, ligature] : kLigatures)
    if (spelled == letters) return ligature;
  return 0;
}

bool is_stretchy(char32_t c) {
  constexpr std::u32string_view kStretchy =
      U"()[]{}⌊⌋⌈⌉⟨⟩\u2329\u232A\u3008\u3009⟦⟧|∣‖∥/\\√⎷⏐∑∏∐∫∬∭∮∯⨏⋃⋂⋀⋁⨀⨁⨂⨄⨅⨆⨉ˆ˜\u0302\u0303⏞⏟";
  return kStretchy.contains(c) || (c >= U'⎛' && c <= U'⎮');
}

}  // namespace bifolio::pdf
