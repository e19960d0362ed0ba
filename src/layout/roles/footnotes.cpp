// Footnotes are small type that closes a column, and that either opens with a raised mark or stands under the
// short rule which typesetters put above them.
#include "layout/roles/footnotes.h"

#include <algorithm>
#include <cmath>

#include "layout/markers.h"
#include "layout/numerals.h"
#include "layout/roles/roles.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kRuleShare = 0.8f;                      // Of the column. A longer rule may close a table.
constexpr float kRuleReach = 2;                         // Ems from the rule to the first note.
constexpr float kHighestNote = 0.3f, kPageFoot = 0.7f;  // Of the page's height: where notes start and end.
constexpr std::size_t kMostTries = 100;                 // Each looks at every rule.

bool is_text(const Block& block) {
  return block.kind == BlockKind::code ||
         (block.kind == BlockKind::paragraph && !opens_caption(block.text.plain));
}

// What follows a title is a section, even if the title is underlined with a rule.
bool is_title(const Block& block, float em) {
  return block.kind == BlockKind::paragraph && block.lines.size() == 1 && block.type.bold &&
         kSmallType * block.type.size > em && !ends_sentence(block.text.plain);
}

std::size_t raised_mark(const Block& block) {
  const std::vector<StyledSpan>& spans = block.text.spans;
  const bool raised = !spans.empty() && spans[0].begin == 0 && spans[0].style.superscript;
  return raised && spans[0].end < block.text.plain.size() ? spans[0].end : 0;
}

// "12 Text" or "* Text", on the baseline.
std::size_t level_mark(std::string_view text) {
  std::string_view rest = text;
  while (std::u32string_view(U"*∗†‡§¶").contains(first_code_point(rest))) take_code_point(rest);
  if (rest.size() == text.size())
    for (int i = 0; i < 3 && is_digit(first_code_point(rest)); ++i) take_code_point(rest);
  const bool closed = rest.starts_with(' ') || is_upper(first_code_point(rest));
  return closed ? text.size() - rest.size() : 0;
}

// OCR may miss that a note is a point smaller, and that its mark is raised.
bool is_scanned_note(const Block& block) {
  return block.origin == Origin::ocr && block.kind == BlockKind::paragraph && !block.type.bold &&
         block.marker.empty() && opening_number(block.text.plain) > 0;
}

bool has_rule_above(const Block& block, const PageContent& page, float em) {
  return std::ranges::any_of(page.rules, [&](const Box& rule) {
    const float above = block.box.top - rule.bottom;
    return above > -em / 2 && above < std::min(kRuleReach * em, block.type.space_above) &&
           rule.width() > 2 * em &&
           (rule.width() < kRuleShare * block.type.column.width() || !block.marker.empty() ||
            level_mark(block.text.plain) > 0) &&
           std::abs(rule.left - block.type.column.left) < em;
  });
}

// The end of the notes that begin at `begin`, which is `begin` itself if none do.
std::size_t end_of_notes(std::span<const Block> blocks, std::size_t begin, const Box& frame, float em) {
  const auto closes_column = [&](std::size_t i) {
    return i + 1 == blocks.size() || blocks[i + 1].box.top < blocks[i].box.top;
  };
  std::size_t last = begin;
  while (!closes_column(last) && is_text(blocks[last + 1]) &&
         (blocks[last + 1].type.size < blocks[begin].type.size / kSmallType ||
          (is_scanned_note(blocks[last + 1]) && count_words(blocks[last + 1].text.plain) > 1)) &&
         (blocks[last + 1].type.space_above < em || raised_mark(blocks[last + 1]) > 0))
    ++last;
  const bool at_foot = blocks[last].box.bottom > frame.top + kPageFoot * frame.height();
  return at_foot && (closes_column(last) || blocks[last + 1].lines.size() <= 2) ? last + 1 : begin;
}

}  // namespace

std::vector<bool> find_footnotes(const PageAnalysis& analysis, std::span<const Block> blocks) {
  const PageContent& page = analysis.page;
  const float em = analysis.em;
  std::vector<bool> notes(blocks.size());
  std::size_t tries = 0;
  for (std::size_t begin = 1; begin < blocks.size(); ++begin) {
    const Block& first = blocks[begin];
    if (!is_text(first) || first.box.top < page.frame.top + kHighestNote * page.frame.height() ||
        first.type.space_above < em / 4 ||
        (is_title(blocks[begin - 1], em) && first.type.space_above < kRuleReach * em))
      continue;
    // The page's own body size is no guide where notes fill most of it.
    const float text_size = std::max(em, is_text(blocks[begin - 1]) ? blocks[begin - 1].type.size : 0);
    const bool small = first.type.size < kSmallType * text_size ||
                       (is_scanned_note(first) && first.type.size <= text_size),
               raised = raised_mark(first) > 0;
    if ((!small && !raised) || ++tries > kMostTries) continue;
    if (!(raised && small) && !has_rule_above(first, page, em)) continue;
    const std::size_t end = end_of_notes(blocks, begin, page.frame, em);
    std::fill(notes.begin() + begin, notes.begin() + end, true);
    begin = std::max(begin, end - 1);
  }
  return notes;
}

std::string_view note_mark_of(const Block& note) {
  const std::string_view text = note.text.plain;
  return text.substr(0, raised_mark(note) > 0 ? raised_mark(note) : level_mark(text));
}

}  // namespace bifolio::layout
