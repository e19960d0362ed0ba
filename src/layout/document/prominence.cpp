// The less a block differs from the body, the more else it needs to be a heading. Large type is enough. Type
// that is a little larger, or bold, must not read like a sentence. Another font, a colour, italics or
// capitals need space above as well, and a section number or running text below.
#include "layout/document/prominence.h"

#include <algorithm>
#include <cmath>

#include "layout/markers.h"
#include "layout/rules.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// Multiples of the body's size.
constexpr float kMuchLarger = 1.35f, kTiny = 0.68f;

constexpr float kSpace = 0.35f;  // Ems of white that set a line apart.
constexpr float kCloser = 1.2f;  // A heading has this much more space above it than below.
constexpr float kAsClose = 0.9f;
constexpr float kDeepestIndent = 4;                                                  // Ems.
constexpr int kLongTitle = 30, kPlainTitle = 16, kUsualTitle = 12, kShortTitle = 6;  // Words.
constexpr std::size_t kMostLines = 3;  // Unless the type is large.

bool ends_in_company_form(std::string_view text) {
  return text.ends_with('.') &&
         is_listed(lower_case(trailing_letters(text.substr(0, text.size() - 1))), "inc ltd co corp");
}

struct HeadingCase {
  const Block& block;
  const Block& next;
  const Body& body;

  const Typography& type = block.type;
  std::string_view text = unmarked_text(block);
  const Tolerances& tolerances = tolerances_of(block.origin);
  float scale = type.size / body.type.size;
  int words = count_words(text);
  int depth = section_depth(block.text.plain);
  bool one_line = block.lines.size() == 1;
  bool sentence =
      std::u32string_view(U".,;。，；").contains(last_code_point(text)) && !ends_in_company_form(text);
  bool opens_small = is_lower(first_code_point(text));
  bool bolder = type.bold && !body.type.bold;
  bool spaced = type.space_above > kSpace* type.size;
  bool other_color = type.color != body.type.color;
  bool other_font = type.font != body.type.font && !body.type.font.empty() && !tolerances.estimated;

  bool centred = std::abs(block.box.center().x - type.column.center().x) < type.size &&
                 block.box.left - type.column.left > kDeepestIndent* type.size;
  float larger =
      (centred ? kExact : tolerances).larger;  // OCR's sizes waver, but a centred line removes the doubt.

  bool heads_body() const {
    return next.kind == BlockKind::paragraph && next.lines.size() > 1 && next.type.bold == body.type.bold &&
           next.type.italic == body.type.italic &&
           std::abs(next.type.size / body.type.size - 1) < tolerances.larger - 1;
  }
};

// A term with its definition tucked in under it.
bool is_term(const HeadingCase& it) {
  const float em = it.type.size, indent = it.next.box.left - it.block.box.left;
  return it.next.kind == BlockKind::paragraph && !it.body.indents && indent > em &&
         indent < kDeepestIndent * em && it.type.space_below < em / 2;
}

// A page may be set smaller throughout than the rest of its document.
bool heads_small_text(const HeadingCase& it) {
  return it.depth > 0 && !it.next.type.bold && it.next.type.size <= it.type.size;
}

// A numbered title in the font and colour of headings may end in any mark but a full stop.
bool is_styled_item(const HeadingCase& it) {
  return it.other_font && it.other_color && it.spaced && !it.block.marker.empty() && !it.text.ends_with('.');
}

bool is_larger_title(const HeadingCase& it) {
  return it.spaced && !it.sentence && !it.opens_small && it.words <= kPlainTitle &&
         !ends_with_colon(it.text) && it.next.type.size * it.larger < it.type.size;
}

bool has_stock_title(const HeadingCase& it) {
  return it.one_line && it.words <= kShortTitle && !ends_with_colon(it.text) && is_stock_title(it.text);
}

// A number makes a heading of a plain line only if the line stands clear, or the number has several parts.
bool is_numbered_heading(const HeadingCase& it) {
  if (is_all_capitals(it.text) || it.other_color || it.other_font || it.type.italic) return true;
  if (!it.one_line || it.depth > 1) return it.one_line;
  const bool clear =
      it.type.space_above > 2 * kSpace * it.type.size && it.type.space_below > kSpace * it.type.size;
  return clear && it.words <= kShortTitle && it.next.kind == BlockKind::paragraph &&
         (is_running_text(it.next) || section_depth(it.next.text.plain) == 2);
}

// As in "Item 1A. Risk Factors." and "ARTICLE 4", which may well end in a stop.
bool is_titled_division(const HeadingCase& it) {
  return opens_division(it.text) && (it.bolder || it.type.underlined || is_all_capitals(it.text)) &&
         it.scale > it.tolerances.smaller && it.block.lines.size() <= kMostLines;
}

bool is_link_or_code(const HeadingCase& it) {
  return std::ranges::any_of(it.block.text.spans, [](const StyledSpan& span) {
    return !span.style.link.empty() || span.style.code;
  });
}

bool differs_and_heads_body(const HeadingCase& it) {
  const bool differs = it.other_color || it.other_font || (it.type.italic && !it.body.type.italic);
  return differs && it.block.marker.empty() && it.words <= kShortTitle && !it.text.contains(':') &&
         !it.text.ends_with(')') && it.heads_body();
}

constexpr Rule<HeadingCase> kRules[] = {
    {"heading.division", true, is_titled_division},
    {"not_heading.tiny", false, [](auto& it) { return it.scale < kTiny; }},
    {"not_heading.long", false,
     [](auto& it) {
       return it.words > kLongTitle || (it.block.lines.size() > kMostLines && it.scale <= kMuchLarger);
     }},
    {"heading.styled_item", true, [](auto& it) { return it.scale > it.larger && is_styled_item(it); }},
    {"not_heading.sentence", false, [](auto& it) { return it.sentence && it.words > kUsualTitle; }},
    {"heading.much_larger", true, [](auto& it) { return it.scale > kMuchLarger; }},
    {"heading.larger", true,
     [](auto& it) { return it.scale > it.larger && (it.bolder || it.depth > 0 || is_larger_title(it)); }},
    {"not_heading.larger_text", false, [](auto& it) { return it.scale > it.larger; }},
    {"not_heading.opens_small", false, [](auto& it) { return it.opens_small; }},
    {"heading.stock_title", true,
     [](auto& it) {
       return has_stock_title(it) &&
              (it.bolder || (it.spaced && (it.block.marker.empty() || is_all_capitals(it.text))));
     }},
    {"not_heading.sentence", false,
     [](auto& it) { return it.sentence && !(it.bolder && it.depth > 1 && it.words <= kShortTitle); }},
    {"heading.chinese_number", true,
     [](auto& it) {
       return it.one_line && it.words <= kUsualTitle && chinese_depth(it.block.text.plain) > 0;
     }},
    {"heading.small_bold", true,
     [](auto& it) {
       return it.scale < it.tolerances.smaller && it.bolder && it.spaced && it.words <= kUsualTitle &&
              (it.heads_body() || heads_small_text(it));
     }},
    {"not_heading.small", false, [](auto& it) { return it.scale < it.tolerances.smaller; }},
    {"heading.bold_number", true, [](auto& it) { return it.bolder && it.depth > 0; }},
    {"heading.underlined", true,
     [](auto& it) {
       return it.type.underlined && it.spaced && it.words <= kUsualTitle && !is_link_or_code(it) &&
              !ends_with_colon(it.text);
     }},
    {"not_heading.lead_in", false, [](auto& it) { return ends_with_colon(it.text); }},
    {"not_heading.term", false, is_term},
    {"heading.bold", true,
     [](auto& it) {
       return it.bolder && (it.words <= kUsualTitle || (it.spaced && it.block.lines.size() <= 2));
     }},
    // The rest have the size and weight of the body.
    {"not_heading.long", false, [](auto& it) { return it.words > kUsualTitle || it.block.lines.size() > 2; }},
    {"not_heading.no_space", false, [](auto& it) { return !it.spaced; }},
    {"not_heading.link_or_code", false, is_link_or_code},
    {"heading.number", true, [](auto& it) { return it.depth > 0 && is_numbered_heading(it); }},
    {"heading.centred", true,
     [](auto& it) {
       return it.centred && it.one_line && it.words <= kShortTitle && it.heads_body() &&
              (!it.tolerances.estimated || is_running_text(it.next));
     }},
    {"not_heading.numbered_text", false,
     [](auto& it) { return it.depth > 0 || is_digit(last_code_point(it.text)); }},
    {"not_heading.nearer_above", false,
     [](auto& it) {
       return it.type.space_above < (it.type.italic ? kAsClose : kCloser) * it.type.space_below;
     }},
    {"heading.capitals", true, [](auto& it) { return is_all_capitals(it.text) && it.words > 1; }},
    {"heading.font_and_color", true,
     [](auto& it) { return it.other_color && it.other_font && !it.type.italic; }},
    {"heading.other_type", true, differs_and_heads_body},
    {"not_heading.plain", false, otherwise},
};

}  // namespace

Prominence judge_prominence(const Block& block, const Block& next, const Body& body) {
  const auto* rule = decide(kRules, HeadingCase{block, next, body});
  return {rule->verdict, rule->name};
}

bool is_set_alike(const Typography& a, const Typography& b, const Tolerances& tolerances) {
  return std::max(a.size, b.size) < tolerances.larger * std::min(a.size, b.size) && a.bold == b.bold &&
         a.italic == b.italic && a.font == b.font && a.color == b.color;
}

}  // namespace bifolio::layout
