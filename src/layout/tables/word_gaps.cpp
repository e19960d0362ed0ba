#include "layout/tables/word_gaps.h"

#include <algorithm>
#include <cmath>

#include "layout/lines.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kNumberGap = 0.45F;      // Wider than the space that groups digits.
constexpr float kValueGap = 0.6F;        // From a word to a number.
constexpr float kWordGap = 0.75F;        // Wider than the spaces of all but the loosest justified line.
constexpr float kTypewriterGap = 0.95F;  // Between one space and two.
constexpr float kScannedGap = 1.3F;      // OCR measures from ink to ink.
constexpr float kLabelGap = 2.5F;        // From a bullet to its item.
constexpr float kClosingGap = 1.5F;      // To a bracket or a per cent sign that hangs out of its column.
constexpr float kCurrencyGap = 14;       // Accountants set the sign at the far left of the column.
constexpr float kSpacedHeading = 1.6F;  // Short Chinese and Japanese headings are spread to fill their cells.
constexpr float kScriptShift = 0.6F;
constexpr float kTouch = 0.35F;  // Text may overrun a border by this much.

constexpr float kScannedSpace = 1.7F;  // Letters.

bool closes_amount(std::string_view word) { return word.size() < 3 && has_only(word, ")%"); }

bool is_lone_ideograph(std::string_view word) { return is_unspaced(take_code_point(word)) && word.empty(); }

float widest_gap(const PageContent& page, const Run& left, const Run& right) {
  if (is_plain_bullet(left.text) && !is_plain_bullet(right.text)) return kLabelGap;
  if (is_currency_sign(left.text) && !is_letter(first_code_point(right.text)) &&
      !is_currency_sign(right.text))
    return kCurrencyGap;
  if (are_inseparable(left, right)) return kClosingGap;
  if (is_lone_ideograph(left.text) && is_lone_ideograph(right.text)) return kSpacedHeading;
  if (run_font(page, left).monospace) return kTypewriterGap;
  if (left.scanned_line != right.scanned_line) return kNumberGap;
  if (is_scanned(left)) {
    if (is_digit(last_code_point(left.text)) && opens_number(right.text)) return kValueGap;
    // OCR does not know a typewriter's face, but its letters are as wide as its spaces.
    const float letter = (left.box.width() + right.box.width()) /
                         (count_code_points(left.text) + count_code_points(right.text));
    return std::clamp(kScannedSpace * letter / left.size, kWordGap, kScannedGap);
  }
  if (!opens_number(right.text)) return kWordGap;
  return is_digit(last_code_point(left.text)) || left.text.ends_with(')') || left.text.ends_with('%')
             ? kNumberGap
             : kValueGap;
}

// Two amounts are two cells however close they stand, as are a leader and the amount that it leads to.
bool are_two_values(const Run& left, const Run& right) {
  if (right.space_before && is_upper(first_code_point(right.text)) && is_numeric_date(left.text)) return true;
  if (closes_amount(left.text) && (opens_number(right.text) || is_currency_sign(right.text)) &&
      right.space_before)
    return true;
  return is_digit(right.text.front()) &&
         (left.text.ends_with("...") ||
          (right.space_before && is_whole_amount(left.text) && is_whole_amount(right.text)));
}

}  // namespace

bool are_inseparable(const Run& left, const Run& right) {
  return is_currency_sign(left.text) ||
         (closes_amount(right.text) && !is_letter(last_code_point(left.text)) && !left.text.ends_with('%'));
}

bool one_phrase(const PageContent& page, const Run& left, const Run& right,
                std::span<const Stroke> vertical) {
  const float em = std::max(left.size, right.size);
  const float gap = -x_overlap(left.box, right.box) / em;
  if (std::abs(left.baseline - right.baseline) > kScriptShift * em || are_two_values(left, right))
    return false;
  if (gap > kNumberGap && gap > widest_gap(page, left, right)) return false;
  const float y = left.box.center().y;
  const auto passes = [&](const Stroke& stroke) { return stroke.from < y && y < stroke.to; };
  return std::ranges::none_of(between(vertical, left.box.right - kTouch * em, right.box.left + kTouch * em),
                              passes) ||
         are_inseparable(left, right) ||
         (left.text.ends_with(',') && gap < kNumberGap);  // An index may draw a box around each of its links.
}

}  // namespace bifolio::layout::tables
