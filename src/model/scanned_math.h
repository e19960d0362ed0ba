// How the mathematics of a scan is noticed, and how its symbols pass from `vision` to `layout`.
#pragma once

#include <string_view>

namespace bifolio {

// A run in this font is one symbol, or a name such as "sin", and its box is its ink. The words that the line
// recogniser made of that ink are still among the page's runs.
inline constexpr std::string_view kSymbolFont = "Scanned-Symbols";
inline constexpr char32_t kBarSymbol = U'─';  // Of a fraction, or over several symbols.

// A page with so many lines that read like formulas is mathematics throughout.
inline constexpr int kLinesOfMathematics = 3;

// Whether letters can be a word of a language, as "ax" and "xdx" cannot.
bool is_sayable(std::u32string_view letters);
bool is_common_word(std::u32string_view letters);  // Of those that join formulas, such as "if" and "where".

// A line recogniser makes little sense of a formula, but what it makes is telling: a sign among single
// letters.
bool reads_like_formula(std::string_view line);

}  // namespace bifolio
