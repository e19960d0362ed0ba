#include "model/symbol_font.h"

#include <string_view>

#include "model/unicode.h"

namespace bifolio {
namespace {

constexpr char32_t kFirstLow = 0x20, kFirstHigh = 0xA0;

constexpr std::u32string_view kLow =
    U" !∀#∃%&∋()∗+,−./"
    U"0123456789:;<=>?"
    U"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ"
    U"ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    U"‾αβχδεφγηιϕκλμνο"
    U"πθρστυϖωξψζ{|}∼";

constexpr std::u32string_view kHigh =
    U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓"
    U"°±″≥×∝∂•÷≠≡≈…|—↵"
    U"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉"
    U"∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    U"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"
    U" ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";

}  // namespace

char32_t symbol_character(char32_t code) {
  if (code >= kFirstLow && code - kFirstLow < kLow.size()) return kLow[code - kFirstLow];
  if (code >= kFirstHigh && code - kFirstHigh < kHigh.size()) return kHigh[code - kFirstHigh];
  return kReplacementCharacter;
}

bool symbol_font_has(char32_t character) { return kLow.contains(character) || kHigh.contains(character); }

}  // namespace bifolio
