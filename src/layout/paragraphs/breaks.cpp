// Without space, a typesetter shows a new paragraph by a marker, another weight, an indent, or a line that
// ends although the next word would have fitted. Each rule looks for one such sign, or for a sign that the
// text runs on, and they stand in the order of their strength.
#include "layout/paragraphs/breaks.h"

#include <cmath>

#include "layout/markers.h"
#include "layout/numerals.h"
#include "layout/paragraphs/wrapping.h"
#include "layout/rules.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kAligned = 0.25f;  // Between two edges that count as one.
constexpr float kSameCentre = 0.4f, kOtherEdge = 0.1f, kOtherInkEdge = 0.3f;
constexpr float kStretchedLeading = 0.7f;  // What a tall formula may add.
constexpr float kClearance = 0.25f;
constexpr float kAside = 2;  // Between two lines that are not one under the other.

constexpr float kLarge = 1.25f;  // Of the body size. An abstract or a standfirst is smaller.
constexpr float kRaggedFill = 0.8f, kTitleFill = 0.6f;  // Of the measure: the shortest line that wraps.
constexpr int kWordsOfProse = 4;
constexpr std::size_t kLongestLabel = 32;

constexpr bool kBreak = true, kJoin = false;

// "Chapter 3" and the title below it are one heading, whatever their sizes.
bool opens_chapter(const LineBoundary& at) {
  constexpr float kFurthest = 3, kLarger = 1.1f;  // Ems between the baselines; the title against the label.
  const TextLine &label = at.above, &title = at.below;
  return label.text.size() < kLongestLabel && !is_digit(label.text[0]) && is_division_label(label.text) &&
         title.baseline - label.baseline < kFurthest * title.size && section_depth(title.text) == 0 &&
         (title.size > kLarger * label.size ||
          (has_same_size(label, title) && (title.bold || is_all_capitals(title.text))));
}

bool is_elsewhere(const LineBoundary& at) {
  return at.above.region != at.below.region ||
         x_overlap(at.above.box, at.below.box) < -kAside * at.above.size;
}

bool changes_size(const LineBoundary& at) {
  const TextLine &a = at.above, &b = at.below;
  if (has_same_size(a, b)) return false;
  const float margin = at.column.right;
  const bool are_plain_prose = std::min(a.prose, b.prose) == Prose::paragraph && !a.bold && !b.bold;
  const bool in_sentence =
      runs_on(a, b) || (is_address(b) && !would_have_fitted(a, b, margin)) ||
      (((a.tolerances->estimated && (opens_caseless(b) || are_plain_prose)) || (b.code && !a.code)) &&
       wraps(a, b, margin));
  return !in_sentence ||
         std::abs(a.size - b.size) > a.tolerances->size_in_sentence * std::max(a.size, b.size);
}

// A tall formula pushes two lines apart just so far that they clear each other.
bool are_pushed_apart(const TextLine& a, const TextLine& b) {
  return !a.tolerances->estimated && b.box.top - a.box.bottom < kClearance * a.size && !ends_sentence(a.text);
}

bool has_extra_space(const LineBoundary& at) {
  const TextLine &a = at.above, &b = at.below;
  const float size = std::max(a.size, b.size), pitch = (b.baseline - a.baseline) / size,
              usual = at.leading.for_size(size);
  if (pitch <= (usual > 0 ? usual + kExact.extra_space : kSingleSpacing)) return false;
  if (are_pushed_apart(a, b) && wraps(a, b, at.column.right)) return false;
  const bool full = wraps(a, b, at.column.right);
  // The fonts of caseless scripts are tall, and their lines further apart than Latin ones on the same page.
  const bool runs_on_caseless =
      !a.tolerances->estimated && opens_caseless(b) && full && at.column.right - a.box.right < a.size;
  const bool left_open = leaves_open(std::string_view(a.text).substr(a.text.rfind(' ') + 1)) &&
                         is_wide(a.box, a.size) && b.marker == 0 && !b.bullet && !a.tabbed &&
                         !a.text.ends_with(';') && !a.text.ends_with(',');
  if (runs_on(a, b) || runs_on_caseless || left_open)
    return pitch > (usual > 0 ? usual + kStretchedLeading : kDoubleSpacing);
  // A line that wraps gets the benefit of the doubt, and the end of a sentence removes it.
  const bool closed = (ends_sentence(a.text) || ends_with_colon(a.text)) && !opens_small(b) &&
                      is_wide(a.box, a.size) && is_wide(b.box, b.size);
  const Tolerances& tolerances = full && a.bold == b.bold ? kEstimated : closed ? kExact : *a.tolerances;
  return usual == 0 || pitch > usual + tolerances.extra_space;
}

constexpr Rule<LineBoundary> kSpaceRules[] = {
    {"join.spread_code", kJoin, [](auto& at) { return at.above.code && at.below.code && is_elsewhere(at); }},
    {"break.elsewhere", kBreak, is_elsewhere},
    {"join.chapter", kJoin, opens_chapter},
    {"break.size", kBreak, changes_size},
    {"break.space", kBreak, has_extra_space},
    {"join.set_alike", kJoin, otherwise},
};

// An indented line and a ragged one may share their centre by chance. Then the second hangs under the words
// of the first, or the third starts where the second does.
bool are_centred(const TextLine& a, const TextLine& b, const TextLine* after) {
  const auto aligned = [&](float x, float y) { return std::abs(x - y) < kAligned / 2 * a.size; };
  if ((a.marker > 0 || a.bullet) && aligned(a.text_left(), b.box.left)) return false;
  if (after && aligned(after->box.left, b.box.left) &&
      std::abs(after->box.right - b.box.right) > 2 * kAligned * a.size)
    return false;
  return std::abs(a.box.center().x - b.box.center().x) < kSameCentre * a.size &&
         std::abs(a.box.left - b.box.left) > (a.tolerances->estimated ? kOtherInkEdge : kOtherEdge) * a.size;
}

bool ends_clause(std::string_view text) {
  return ends_with_colon(text) || text.ends_with(';') || text.ends_with("；");
}

// The edges of justified lines waver in a scan.
bool fills_column(const LineBoundary& at) {
  return at.above.tolerances->estimated &&
         at.below.box.left - at.above.box.left < kDeepestIndent * at.above.size &&
         at.above.box.width() > at.column.width() - kAside * at.above.size &&
         at.above.prose >= Prose::sentence;
}

// A boundary, with what most rules ask about it.
struct Case : LineBoundary {
  bool centred = are_centred(above, below, after) && !fills_column(*this);
  bool stops_short =
      would_have_fitted(above, below, column.right + (centred ? above.box.left - column.left : 0));
  bool closed = ends_sentence(above.text) || ends_clause(above.text);
  bool finished = stops_short || closed;
  bool marked = below.marker > 0 || below.note_mark;
  bool estimated = above.tolerances->estimated;
  bool second_line = &first == &above;
  int depth = section_depth(below.text);
  float em = above.size;
  float shift = (below.box.left - above.box.left) / em;
  float indent = (finished ? kExact : *above.tolerances).indent;  // A finished line above removes the doubt.

  bool is_large(const TextLine& line) const { return line.size > kLarge * body_size; }
  bool is_under_title() const { return (above.bold || is_large(above)) && !closed; }
  bool is_flush_right() const {
    return !finished && std::abs(above.box.right - below.box.right) < kAligned * em &&
           std::abs(shift) > kDeepestIndent;
  }
};

bool opens_code(const Case& at) { return at.below.code && at.stops_short && !at.first.code; }

// The items of an enumeration may have no markers, and open with small letters.
bool opens_clause(const Case& at) {
  return ends_clause(at.above.text) && !at.below.code && !at.above.math && !at.centred && !at.above.bold &&
         !at.is_large(at.above) &&
         (at.second_line ? at.stops_short : at.stops_short || at.shift > at.indent) && at.below.marker == 0;
}

// The lines of a receipt or a form lack the small words of a sentence.
bool is_receipt_line(const Case& at) {
  if (at.leading.has_prose() || !at.estimated || at.above.bold) return false;
  const std::string_view text = at.above.text;
  int small_words = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
    small_words += text[i - 1] == ' ' && is_lower(first_code_point(text.substr(i)));
  return small_words < kWordsOfProse;
}

// An entry of a contents list, or a label with its value, ends at its tab.
bool ends_at_tab(const Case& at) {
  return at.above.tabbed && (at.stops_short || at.below.tabbed || is_digit(last_code_point(at.above.text)));
}

// It may take two lines to get there.
bool wraps_to_tab(const Case& at) {
  return !at.above.tabbed && at.below.tabbed && !at.marked && at.depth == 0 &&
         section_depth(at.first.text) > 0 && at.below.box.left > at.first.box.left + at.em / 2;
}

// A full line may also wrap just before "2." or the initial of "J. Smith".
bool opens_item(const Case& at) {
  if (!at.marked) return false;
  const TextLine &first = at.first, &below = at.below;
  const bool in_list = first.marker > 0 || first.note_mark;
  const bool under_marker = below.box.left < first.text_left() - kAligned * at.em ||
                            std::abs(below.box.left - first.box.left) < kAligned * at.em;
  const bool initial = below.marker == 2 && is_upper(below.text[0]) && below.text[1] == '.';
  return (in_list && under_marker) || at.stops_short || (at.finished && !initial);
}

// OCR may read the raised number of a note as a part of its first word.
bool opens_next_note(const Case& at) {
  const int number = opening_number(at.first.text);
  return at.estimated && number > 0 && at.below.content == Content::words &&
         opening_number(at.below.text) - 1 == number &&
         std::abs(at.below.box.left - at.first.box.left) < at.em / 2;
}

// OCR is never sure of the weight, so there the line must also stop short or open with a section number. A
// bold lead-in may fill the first line of its paragraph.
bool changes_weight(const Case& at) {
  const bool leads_in = at.above.bold && ends_with_colon(at.above.text) && !at.stops_short &&
                        at.above.box.width() > 2 * kNarrowestColumn * at.em;
  if (at.above.bold == at.below.bold || leads_in) return false;
  if (at.estimated)
    return at.stops_short || (at.above.bold && section_depth(at.first.text) > 0 && !opens_small(at.below));
  return at.above.bold ? !at.below.opens_bold : at.finished;
}

// "46.2 ± 23.3%" is a measure.
bool is_title_after_number(std::string_view text) {
  return !std::u32string_view(U"±%×=<>").contains(first_code_point(text.substr(text.find(' ') + 1)));
}

bool opens_subsection(const Case& at) {
  if (at.depth <= 1 || !is_title_after_number(at.below.text)) return false;
  const bool after_entry =
      (at.below.tabbed || section_depth(at.first.text) > 0) && is_digit(last_code_point(at.above.text));
  return at.finished || after_entry || section_depth(at.above.text) > 1;
}

// The "[0042]" of a patent.
bool has_paragraph_number(std::string_view text) {
  return text.starts_with("[0") && has_only(text.substr(1, text.find(']') - 1), "0123456789");
}

// "SUMMARY:" or a bold "Keywords:", after a paragraph that opened likewise. Chinese and Japanese bracket a
// label.
bool opens_with_label(const Case& at) {
  const auto has_label = [](const TextLine& line) {
    const std::size_t colon = line.text.find(':');
    return colon < kLongestLabel &&
           (line.opens_bold || is_all_capitals(std::string_view(line.text).substr(0, colon)));
  };
  return at.closed && ends_sentence(at.above.text) &&
         (at.below.text.starts_with("【") || has_paragraph_number(at.below.text) ||
          (has_label(at.below) && has_label(at.first)));
}

// The lines of a title belong together wherever they end: those of large type, and those that hang under its
// number.
bool carries_on_title(const Case& at) {
  const TextLine &above = at.above, &below = at.below;
  if (at.marked || at.depth > 0 || below.tabbed) return false;
  const bool hangs = above.bold && above.text_indent > 0 &&
                     std::abs(below.box.left - above.text_left()) < kAligned / 2 * at.em;
  return hangs ||
         (at.is_large(above) && at.is_large(below) && !at.estimated && at.second_line && !is_address(below));
}

bool ends_centred_line(const Case& at) {
  const bool last_line = at.below.box.width() < at.above.box.width() / 2 || opens_small(at.below);
  return at.centred && at.stops_short && !last_line && !at.is_under_title();
}

// A word alone at the right had room for more, so it is a tag or a date.
bool follows_tag(const Case& at) {
  return at.is_flush_right() && at.shift < 0 && !is_wide(at.above.box, at.em) &&
         at.below.box.width() > 2 * kNarrowestColumn * at.em;
}

// A second line may hang, or come back from an indent. It opens a paragraph if the third does not hang with
// it.
bool changes_indent(const Case& at) {
  if (at.is_flush_right()) return false;
  if (!at.second_line) return std::abs(at.shift) > at.indent;
  if (at.above.marker > 0 || at.above.bullet) return at.shift < -at.indent && at.finished;
  return at.shift > -kAligned && ends_sentence(at.above.text) && !opens_small(at.below) && at.after &&
         (runs_on(at.below, *at.after) || wraps(at.below, *at.after, at.column.right)) &&
         at.below.box.left - at.after->box.left > at.indent * at.em;
}

// In justified text only the last line of a paragraph falls short, whatever word comes next. Entries that
// hang are often ragged even there.
bool is_unjustified(const Case& at) {
  return at.leading.is_justified() && at.closed && ends_sentence(at.above.text) &&
         at.column.right - at.above.box.right > (at.estimated ? kAside : 1) * at.em &&
         at.below.box.left < at.first.box.left + kAligned * at.em && !opens_small(at.below) &&
         !is_address(at.below);
}

// Ragged text is not always broken at the last word that fits, so a line in mid-sentence must be well short.
// Unspaced text is never ragged.
bool is_short_line(const Case& at) {
  const TextLine &above = at.above, &below = at.below;
  if (!at.stops_short) return false;
  const bool unspaced =
      !at.estimated && is_unspaced(last_code_point(above.text)) && is_unspaced(first_code_point(below.text));
  const float filled = above.box.width() / (at.column.right - above.box.left);
  return at.closed || below.tabbed || unspaced || (below.opens_bold && !above.bold) ||
         filled < (at.is_under_title() ? kTitleFill : kRaggedFill);
}

constexpr Rule<Case> kRules[] = {
    {"break.bullet", kBreak, [](auto& at) { return at.below.bullet; }},
    {"break.typed_rule", kBreak,
     [](auto& at) { return ends_with_rule(at.above.text) || ends_with_rule(at.below.text); }},
    {"join.chapter", kJoin, [](auto& at) { return opens_chapter(at); }},
    {"join.address", kJoin,
     [](auto& at) { return opens_code(at) && is_address(at.below) && !ends_with_colon(at.above.text); }},
    {"break.code", kBreak, opens_code},
    {"break.clause", kBreak, opens_clause},
    {"join.sentence", kJoin,
     [](auto& at) {
       return runs_on(at.above, at.below) && (!at.stops_short || at.above.bold == at.below.bold);
     }},
    {"break.receipt", kBreak, is_receipt_line},
    {"join.caption_label", kJoin, [](auto& at) { return is_caption_label(at.above.text); }},
    {"break.caption", kBreak,
     [](auto& at) {
       return at.below.caption != Caption::none && (at.stops_short || (at.finished && at.below.opens_bold));
     }},
    {"break.tab", kBreak, ends_at_tab},
    {"join.entry", kJoin, wraps_to_tab},
    {"break.marker", kBreak, opens_item},
    {"break.next_note", kBreak, opens_next_note},
    {"break.weight", kBreak, changes_weight},
    {"break.section_number", kBreak, opens_subsection},
    {"break.label", kBreak, opens_with_label},
    {"join.title", kJoin, carries_on_title},
    {"break.centred", kBreak, ends_centred_line},
    {"join.centred", kJoin, [](auto& at) { return at.centred; }},
    {"break.tag", kBreak, follows_tag},
    {"break.indent", kBreak, changes_indent},
    {"break.unjustified", kBreak, is_unjustified},
    {"break.short_line", kBreak, is_short_line},
    {"join.full_line", kJoin, otherwise},
};

}  // namespace

Break judge_space(const LineBoundary& boundary) {
  const auto* rule = decide(kSpaceRules, boundary);
  return {rule->verdict, rule->name};
}

Break judge_break(const LineBoundary& boundary) {
  const auto* rule = decide(kRules, Case{boundary});
  return {rule->verdict, rule->name};
}

}  // namespace bifolio::layout
