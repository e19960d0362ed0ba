#include "layout/paragraphs/wrapping.h"

#include <algorithm>
#include <cmath>

#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kSlack = 1.2f;  // Ems: the space before a word, and the margin's own uncertainty.

bool stops_in_sentence(const TextLine& line) {
  return !ends_sentence(line.text) && !line.tabbed && is_wide(line.box, line.size);
}

}  // namespace

bool would_have_fitted(const TextLine& a, const TextLine& b, float margin) {
  return margin - a.box.right > b.first_word + kSlack * a.size;
}

bool runs_on(const TextLine& a, const TextLine& b) {
  // Code has small letters too. It follows a colon, or a caption that is centred above it.
  const bool listing =
      b.code && (ends_with_colon(a.text) || a.box.left - b.box.left > kDeepestIndent * a.size);
  return opens_small(b) && !b.bullet && !listing && stops_in_sentence(a);
}

bool wraps(const TextLine& a, const TextLine& b, float margin) {
  return !would_have_fitted(a, b, margin) && stops_in_sentence(a) && !ends_with_colon(a.text) &&
         b.marker == 0 && !b.bullet;
}

bool has_same_size(const TextLine& a, const TextLine& b) {
  return std::abs(a.size - b.size) <= a.tolerances->same_size * std::max(a.size, b.size);
}

bool opens_small(const TextLine& line) {
  return line.marker == 0 && is_lower(first_code_point(line.text)) && !is_address(line);
}

bool opens_caseless(const TextLine& line) {
  const char32_t c = first_code_point(line.text);
  return is_letter(c) && !is_upper(c) && !is_lower(c);
}

bool is_address(const TextLine& line) {
  return line.text.starts_with("http") || line.text.starts_with("www.") ||
         (line.text.contains('@') && !line.text.contains(' '));
}

}  // namespace bifolio::layout
