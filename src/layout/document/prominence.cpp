// The less a block differs from the body, the more else it needs to be a heading. Large type is enough. Type
// that is a little larger, or bold, must not read like a sentence. Another font, a colour, italics or
// capitals need space above as well, and a section number or running text below.
#include "layout/document/prominence.h"

#include <algorithm>
#include <cmath>

#include "layout/by_origin.h"
#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// Multiples of the body's size.
constexpr float kMuchLarger = 1.35f, kTiny = 0.68f;
constexpr ByOrigin kLarger{1.07f, 1.15f}, kSmaller{0.88f, 0.85f};

constexpr float kSpace = 0.35f;      // Ems of white that set a line apart.
constexpr float kCloser = 1.2f;      // A heading has this much more space above it than below.
constexpr float kDeepestIndent = 4;  // Ems.
constexpr int kLongTitle = 30, kPlainTitle = 16, kUsualTitle = 12, kShortTitle = 6;  // Words.
constexpr std::size_t kMostLines = 3;  // Unless the type is large.

struct Candidate {
  const Block& block;
  const Block& next;
  const Body& body;

  const Typography& type = block.type;
  std::string_view text = block.text.plain;
  bool scanned = is_scanned(block);
  int words = count_words(text);
  int depth = section_depth(marked_text(block));
  bool one_line = block.lines.size() == 1;
  bool sentence = std::u32string_view(U".,;。，；").contains(last_code_point(text));
  bool opens_small = is_lower(first_code_point(text));
  bool bolder = type.bold && !body.type.bold;
  bool spaced = type.space_above > kSpace* type.size;
  bool other_color = type.color != body.type.color;
  bool other_font = type.font != body.type.font && !scanned;

  bool centred = std::abs(block.box.center().x - type.column.center().x) < type.size &&
                 block.box.left - type.column.left > kDeepestIndent* type.size;
  float larger = kLarger(scanned && !centred);  // OCR's sizes waver, but a centred line removes the doubt.

  bool heads_body() const {
    return next.kind == BlockKind::paragraph && next.lines.size() > 1 && next.type.bold == body.type.bold &&
           next.type.italic == body.type.italic &&
           std::abs(next.type.size / body.type.size - 1) < kLarger(scanned) - 1;
  }
};

// A term with its definition tucked in under it.
bool is_term(const Candidate& it) {
  const float em = it.type.size, indent = it.next.box.left - it.block.box.left;
  return it.next.kind == BlockKind::paragraph && !it.body.indents && indent > em &&
         indent < kDeepestIndent * em && it.type.space_below < em / 2;
}

bool is_larger_heading(const Candidate& it) {
  if (it.other_font && it.other_color && it.spaced && !it.block.marker.empty() && !it.text.ends_with('.'))
    return true;
  if (it.bolder || it.depth > 0) return !it.sentence || it.words <= kUsualTitle;
  return it.spaced && !it.sentence && !it.opens_small && it.words <= kPlainTitle &&
         !ends_with_colon(it.text) && it.next.type.size * it.larger < it.type.size;
}

// A number makes a heading of a plain line only if the line stands clear, or the number has several parts.
bool is_numbered_heading(const Candidate& it) {
  if (is_all_capitals(it.text) || it.other_color || it.other_font || it.type.italic) return true;
  if (!it.one_line || it.depth > 1) return it.one_line;
  const bool clear =
      it.type.space_above > 2 * kSpace * it.type.size && it.type.space_below > kSpace * it.type.size;
  return clear && it.words <= kShortTitle && it.next.kind == BlockKind::paragraph &&
         (is_running_text(it.next) || section_depth(it.next.text.plain) == 2);
}

// At the size and weight of the body.
bool is_quiet_heading(const Candidate& it) {
  const auto is_link_or_code = [](const StyledSpan& span) {
    return !span.style.link.empty() || span.style.code;
  };
  if (!it.spaced || it.words > kUsualTitle || it.block.lines.size() > 2 ||
      std::ranges::any_of(it.block.text.spans, is_link_or_code))
    return false;
  if (it.depth > 0) return is_numbered_heading(it);
  if (it.type.space_above < kCloser * it.type.space_below || is_digit(last_code_point(it.text))) return false;
  if ((is_all_capitals(it.text) && it.words > 1) || (it.other_color && it.other_font && !it.type.italic))
    return true;
  const bool differs = it.other_color || it.other_font || (it.type.italic && !it.body.type.italic);
  return differs && it.block.marker.empty() && it.words <= kShortTitle && !it.text.contains(':') &&
         !it.text.ends_with(')') && it.heads_body();
}

}  // namespace

bool stands_out(const Block& block, const Block& next, const Body& body) {
  const float scale = block.type.size / body.type.size;
  if (scale < kTiny || count_words(block.text.plain) > kLongTitle) return false;
  const Candidate it{block, next, body};
  if (scale > kMuchLarger) return !it.sentence || it.words <= kUsualTitle;
  if (block.lines.size() > kMostLines) return false;
  if (scale > it.larger) return is_larger_heading(it);

  if (it.opens_small) return false;
  if (it.one_line && it.words <= kShortTitle && !ends_with_colon(it.text) && is_stock_title(it.text))
    return it.bolder || (it.spaced && (block.marker.empty() || is_all_capitals(it.text)));
  if (it.sentence && !(it.bolder && it.depth > 1 && it.words <= kShortTitle)) return false;
  if (it.one_line && it.words <= kUsualTitle && chinese_depth(marked_text(block)) > 0) return true;
  if (scale < kSmaller(it.scanned))
    return it.bolder && it.spaced && it.words <= kUsualTitle && it.heads_body();
  if (it.bolder && it.depth > 0) return true;
  if (ends_with_colon(it.text) || is_term(it)) return false;
  return it.bolder ? it.words <= kUsualTitle || (it.spaced && block.lines.size() <= 2) : is_quiet_heading(it);
}

bool is_set_alike(const Typography& a, const Typography& b, bool scanned) {
  return std::max(a.size, b.size) < kLarger(scanned) * std::min(a.size, b.size) && a.bold == b.bold &&
         a.italic == b.italic && a.font == b.font && a.color == b.color;
}

}  // namespace bifolio::layout
