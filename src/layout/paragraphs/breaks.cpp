// Without space, a typesetter shows a new paragraph by a marker, another weight, an indent, or a line that
// ends although the next word would have fitted. Each rule below looks for one such sign, or for a sign that
// the text runs on. They are asked in order of their strength, and the first that has an opinion decides.
#include "layout/paragraphs/breaks.h"

#include <algorithm>
#include <cmath>

#include "layout/markers.h"
#include "layout/paragraphs/wrapping.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// Ems. OCR sees only ink, and the ink of an opening bracket starts well in; a finished line above removes the
// doubt.
constexpr ByOrigin kIndent{0.55f, 0.95f};
constexpr float kAligned = 0.25f;                       // Ems between two edges that count as one.
constexpr float kRaggedFill = 0.8f, kTitleFill = 0.6f;  // Of the measure: the shortest line that wraps.
constexpr int kWordsOfProse = 4;
constexpr std::size_t kLongestLabel = 32;

enum class Verdict { none, join, split };

Verdict split_if(bool sign) { return sign ? Verdict::split : Verdict::none; }
Verdict join_if(bool sign) { return sign ? Verdict::join : Verdict::none; }
Verdict decide(bool split) { return split ? Verdict::split : Verdict::join; }

// An indented line and a ragged one may share their centre by chance. Then the second hangs under the words
// of the first, or the third starts where the second does.
bool are_centred(const LineFacts& a, const LineFacts& b, const LineFacts* after) {
  const auto aligned = [&](float x, float y) { return std::abs(x - y) < kAligned / 2 * a.size; };
  if ((a.marker > 0 || a.bullet) && aligned(a.text_left, b.box.left)) return false;
  if (after && aligned(after->box.left, b.box.left) &&
      std::abs(after->box.right - b.box.right) > 2 * kAligned * a.size)
    return false;
  return std::abs(a.box.center().x - b.box.center().x) < 1.6f * kAligned * a.size &&
         std::abs(a.box.left - b.box.left) > 0.4f * kAligned * a.size;
}

// A joint, with what most rules ask about it.
struct Case : Joint {
  bool centred = are_centred(above, below, after);
  bool stops_short =
      would_have_fitted(above, below, column.right + (centred ? above.box.left - column.left : 0));
  bool finished = stops_short || ends_sentence(above.text) || ends_with_colon(above.text);
  bool marked = below.marker > 0 || below.note_mark;
  int depth = section_depth(below.text);
  float em = above.size;
};

bool is_title(const LineFacts& line) {
  return (line.bold || line.large) && !ends_sentence(line.text) && !ends_with_colon(line.text);
}

Verdict bullet(const Case& at) { return split_if(at.below.bullet); }

Verdict typed_rule(const Case& at) {
  return split_if(ends_with_rule(at.above.text) || ends_with_rule(at.below.text));
}

Verdict chapter(const Case& at) { return join_if(opens_chapter(at.above, at.below)); }

Verdict code(const Case& at) {
  if (!at.below.monospace || !at.stops_short || at.first.monospace) return Verdict::none;
  return decide(!is_address(at.below) || ends_with_colon(at.above.text));
}

Verdict sentence(const Case& at) {
  return join_if(runs_on(at.above, at.below) && (!at.stops_short || at.above.bold == at.below.bold));
}

// The lines of a receipt or a form lack the small words of a sentence.
Verdict receipt(const Case& at) {
  if (at.leading.has_prose() || !at.above.estimated || at.above.bold) return Verdict::none;
  const std::string_view text = at.above.text;
  int small_words = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
    small_words += text[i - 1] == ' ' && is_lower(first_code_point(text.substr(i)));
  return split_if(small_words < kWordsOfProse);
}

Verdict caption(const Case& at) {
  if (is_caption_label(at.above.text)) return Verdict::join;
  return split_if((at.stops_short || (at.finished && at.below.opens_bold)) && opens_caption(at.below.text));
}

// An entry of a contents list, or a label with its value, ends at its tab. It may take two lines to get
// there.
Verdict tab(const Case& at) {
  if (at.above.tabbed)
    return split_if(at.stops_short || at.below.tabbed || is_digit(last_code_point(at.above.text)));
  return join_if(at.below.tabbed && !at.marked && at.depth == 0 && section_depth(at.first.text) > 0 &&
                 at.below.box.left > at.first.box.left + at.em / 2);
}

// A full line may also wrap just before "2." or the initial of "J. Smith".
Verdict marker(const Case& at) {
  if (!at.marked) return Verdict::none;
  const LineFacts &first = at.first, &below = at.below;
  const bool in_list = first.marker > 0 || first.note_mark;
  const bool under_marker = below.box.left < first.text_left - kAligned * at.em ||
                            std::abs(below.box.left - first.box.left) < kAligned * at.em;
  const bool initial = below.marker == 2 && is_upper(below.text[0]) && below.text[1] == '.';
  return split_if((in_list && under_marker) || at.stops_short || (at.finished && !initial));
}

// OCR is never sure of the weight, so there the line must also stop short or open with a section number. A
// bold lead-in may fill the first line of its paragraph.
Verdict weight(const Case& at) {
  const bool leads_in = at.above.bold && ends_with_colon(at.above.text) && !at.stops_short &&
                        at.above.box.width() > 2 * kShortestWrapped * at.em;
  if (at.above.bold == at.below.bold || leads_in) return Verdict::none;
  return split_if(at.above.estimated ? at.stops_short || (at.above.bold && section_depth(at.first.text) > 0 &&
                                                          !opens_small(at.below))
                  : at.above.bold    ? !at.below.opens_bold
                                     : at.finished);
}

Verdict section_number(const Case& at) {
  return split_if(at.depth > 1 && (at.finished || section_depth(at.above.text) > 1 ||
                                   ((at.below.tabbed || section_depth(at.first.text) > 0) &&
                                    is_digit(last_code_point(at.above.text)))));
}

// "SUMMARY:" or a bold "Keywords:", after a paragraph that opened likewise. Chinese and Japanese bracket a
// label.
Verdict label(const Case& at) {
  const auto has_label = [](const LineFacts& line) {
    const std::size_t colon = line.text.find(':');
    return colon < kLongestLabel &&
           (line.opens_bold || is_all_capitals(std::string_view(line.text).substr(0, colon)));
  };
  return split_if(ends_sentence(at.above.text) &&
                  (at.below.text.starts_with("【") || (has_label(at.below) && has_label(at.first))));
}

// The lines of a title belong together wherever they end: those of large type, and those that hang under its
// number.
Verdict title(const Case& at) {
  const LineFacts &above = at.above, &below = at.below;
  if (at.marked || at.depth > 0 || below.tabbed) return Verdict::none;
  const bool hangs = above.bold && above.text_left > above.box.left &&
                     std::abs(below.box.left - above.text_left) < kAligned / 2 * at.em;
  return join_if(
      hangs || (above.large && below.large && !above.estimated && &at.first == &above && !is_address(below)));
}

Verdict centring(const Case& at) {
  if (!at.centred) return Verdict::none;
  const bool last_line = at.below.box.width() < at.above.box.width() / 2 || opens_small(at.below);
  return decide(at.stops_short && !last_line && !is_title(at.above));
}

Verdict indent(const Case& at) {
  const LineFacts &above = at.above, &below = at.below;
  const float shift = (below.box.left - above.box.left) / at.em,
              least = kIndent(above.estimated && !at.finished);
  const bool flush_right =
      std::abs(above.box.right - below.box.right) < kAligned * at.em && std::abs(shift) > kDeepestIndent;
  // A word alone at the right had room for more, so it is a tag or a date.
  if (flush_right && !at.finished)
    return split_if(shift < 0 && above.box.width() < kShortestWrapped * at.em &&
                    below.box.width() > 2 * kShortestWrapped * at.em);
  if (&at.first != &above) return split_if(std::abs(shift) > least);
  if (above.marker > 0 || above.bullet) return split_if(shift < -least && at.finished);
  // A second line may hang, or come back from an indent. It opens a paragraph if the third does not hang with
  // it.
  return split_if(shift > least && ends_sentence(above.text) && !opens_small(below) && at.after &&
                  runs_on(below, *at.after) && below.box.left - at.after->box.left > least * at.em);
}

// In justified text only the last line of a paragraph falls short, whatever word comes next. Entries that
// hang are often ragged even there.
Verdict unjustified_line(const Case& at) {
  return split_if(at.leading.is_justified() && ends_sentence(at.above.text) && !at.above.estimated &&
                  at.column.right - at.above.box.right > at.em &&
                  at.below.box.left < at.first.box.left + kAligned * at.em && !opens_small(at.below) &&
                  !is_address(at.below));
}

// Ragged text is not always broken at the last word that fits, so a line in mid-sentence must be well short.
// Unspaced text is never ragged.
Verdict short_line(const Case& at) {
  const LineFacts &above = at.above, &below = at.below;
  if (!at.stops_short) return Verdict::none;
  const bool unspaced = !above.estimated && is_unspaced(last_code_point(above.text)) &&
                        is_unspaced(first_code_point(below.text));
  if (ends_sentence(above.text) || ends_with_colon(above.text) || below.tabbed || unspaced ||
      (below.opens_bold && !above.bold))
    return Verdict::split;
  const float filled = above.box.width() / (at.column.right - above.box.left);
  return split_if(filled < (is_title(at.above) ? kTitleFill : kRaggedFill));
}

}  // namespace

bool starts_paragraph(const Joint& joint) {
  const Case at{joint};
  for (const auto rule : {bullet, typed_rule, chapter, code, sentence, receipt, caption, tab, marker, weight,
                          section_number, label, title, centring, indent, unjustified_line, short_line})
    if (const Verdict verdict = rule(at); verdict != Verdict::none) return verdict == Verdict::split;
  return false;
}

bool opens_chapter(const LineFacts& label, const LineFacts& title) {
  constexpr float kFurthest = 3, kLarger = 1.1f;  // Ems between the baselines; the title against the label.
  return label.text.size() < kLongestLabel && !is_digit(label.text[0]) && is_division_label(label.text) &&
         title.baseline - label.baseline < kFurthest * title.size && section_depth(title.text) == 0 &&
         (title.size > kLarger * label.size ||
          (has_same_size(label, title) && (title.bold || is_all_capitals(title.text))));
}

}  // namespace bifolio::layout
