// Text for where styles cannot be shown. Two of them change what is said, so they are spelled out instead:
// 2⁶⁴ is not 264, and a ~~struck~~ word is not in force.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/text.h"

namespace bifolio::render {

enum class Script : std::uint8_t { level, raised, lowered };

// By its style, or because it is one of Unicode's raised or lowered characters.
Script script_of(char32_t c, const Style& style = {});

// Unicode's form of a digit, a sign or a raised small letter in that script; otherwise `c` itself.
char32_t in_script(char32_t c, Script script);
// Likewise, but the letters of a word, such as the "th" of "4th", stay as they are.
std::string in_script(std::string_view text, Script script);

std::string unstyled(const Text& text);

// On one line, and with no style but the strike, so that it can still be cut anywhere.
Text flattened(const Text& text);

// The style at each of a series of offsets that never fall.
class StyleCursor {
 public:
  explicit StyleCursor(const Text& text) : span_(text.spans.begin()), end_(text.spans.end()) {}

  const Style& at(std::size_t offset) {
    while (span_ != end_ && span_->end <= offset) ++span_;
    return span_ != end_ && span_->begin <= offset ? span_->style : none_;
  }

 private:
  std::vector<StyledSpan>::const_iterator span_, end_;
  Style none_;
};

}  // namespace bifolio::render
