#include "layout/paragraphs/wrapping.h"

#include <algorithm>
#include <cmath>

#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kSlack = 1.2f;  // Ems: the space before a word, and the margin's own uncertainty.
constexpr ByOrigin kSameSize{0.06f, 0.15f};

bool stops_in_sentence(const LineFacts& line) {
  return !ends_sentence(line.text) && !line.tabbed && line.box.width() > kShortestWrapped * line.size;
}

}  // namespace

bool would_have_fitted(const LineFacts& a, const LineFacts& b, float margin) {
  return margin - a.box.right > b.first_word + kSlack * a.size;
}

bool runs_on(const LineFacts& a, const LineFacts& b) {
  // Code has small letters too. It follows a colon, or a caption that is centred above it.
  const bool listing =
      b.monospace && (ends_with_colon(a.text) || a.box.left - b.box.left > kDeepestIndent * a.size);
  return opens_small(b) && !b.bullet && !listing && stops_in_sentence(a);
}

bool wraps(const LineFacts& a, const LineFacts& b, float margin) {
  return !would_have_fitted(a, b, margin) && stops_in_sentence(a) && !ends_with_colon(a.text) &&
         b.marker == 0 && !b.bullet;
}

bool has_same_size(const LineFacts& a, const LineFacts& b) {
  return std::abs(a.size - b.size) <= kSameSize(a.estimated) * std::max(a.size, b.size);
}

bool opens_small(const LineFacts& line) {
  return line.marker == 0 && is_lower(first_code_point(line.text)) && !is_address(line);
}

bool opens_caseless(const LineFacts& line) {
  const char32_t c = first_code_point(line.text);
  return is_letter(c) && !is_upper(c) && !is_lower(c);
}

bool is_address(const LineFacts& line) {
  return line.text.starts_with("http") || line.text.starts_with("www.") ||
         (line.text.contains('@') && !line.text.contains(' '));
}

}  // namespace bifolio::layout
