// A paragraph runs over a column or a page when its last line is full and what follows is set alike and opens
// like the middle of a sentence. If the break falls just after a full stop, only a document that indents its
// paragraphs can tell; otherwise a last line that ends exactly on the margin has to do.
#include "layout/document/links.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <ranges>

#include "layout/document/lookalikes.h"
#include "layout/hyphens.h"
#include "layout/markers.h"
#include "layout/paragraphs/wrapping.h"
#include "layout/tables/tables.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kIndent = 0.6f, kFlush = 0.25f;  // Ems from the margin.
constexpr float kCharacter = 0.55f;              // Ems: the usual width of a letter.
constexpr float kRaggedShare = 0.15f;            // Of the column: how short a wrapped line may always fall.
// A column this much narrower than the text below it is a box of its own.
constexpr float kOtherMeasure = 0.6f;

constexpr float kNoteSize = 1.02f;  // A note under a table is set no larger than the table.
constexpr std::array<std::string_view, 10> kContinued{
    "continu", "cont'd", "cont’d", "(cont", "(suite", "fortsetzung", "vervolg", "продолжение", "续", "続"};

bool is_aside(const Block& block) {
  using enum BlockKind;
  return is_furniture(block.kind) || block.kind == footnote || block.kind == comment || block.kind == seal ||
         block.kind == figure || block.kind == chart || block.kind == caption;
}

// Text that is read after the block but stands above it or beside it, or under something that lies between.
bool is_elsewhere(const Block& earlier, const Block& later, bool interrupted) {
  return interrupted || later.box.top < earlier.box.bottom - earlier.type.size ||
         earlier.type.column != later.type.column;
}

std::string_view without_note_mark(const Text& text) {
  const bool marked = !text.spans.empty() && text.spans.back().end == text.plain.size() &&
                      text.spans.back().style.superscript;
  return trimmed(
      std::string_view(text.plain).substr(0, marked ? text.spans.back().begin : text.plain.size()));
}

// What is left of the last line, in ems.
float room_after(const Block& block) {
  const Box &last = block.lines.back().box, &column = block.type.column;
  return (is_right_to_left(first_code_point(unmarked_text(block))) ? last.left - column.left
                                                                   : column.right - last.right) /
         block.type.size;
}

// As a caption is, whose lines say nothing by their length.
bool is_centred(const Block& block) {
  const float flush = kFlush * block.type.size;
  const auto is_midway = [&](const Line& line) {
    return std::abs(line.box.center().x - block.box.center().x) < flush;
  };
  const auto is_inset = [&](const Line& line) { return line.box.left > block.box.left + 2 * flush; };
  return std::ranges::all_of(block.lines, is_midway) && std::ranges::any_of(block.lines, is_inset);
}

// Without a small letter to go by, the last line has to be full and the next must not look like a beginning.
bool is_set_to_carry_on(const Block& earlier, const Block& later, bool finished, const Body& body) {
  const Typography& type = earlier.type;
  const std::string_view next = later.text.plain;
  if (type.column.empty() || type.bold != later.type.bold || later.type.indent > kIndent * type.size ||
      section_depth(next) > 1 || is_centred(earlier))
    return false;
  const bool below = later.box.top > earlier.box.bottom;
  if (earlier.lines.size() == 1 &&
      (below || finished || earlier.box.width() < 2 * kNarrowestColumn * type.size))
    return false;
  if (below && type.column.width() < kOtherMeasure * later.type.column.width()) return false;

  const float room = room_after(earlier);
  const float word = is_unspaced(first_code_point(next))
                         ? 2
                         : kCharacter * (count_code_points(next.substr(0, next.find(' '))) + 2);
  if (!finished) return room < std::max(word, kRaggedShare * type.column.width() / type.size);
  const bool opens_styled = !later.text.spans.empty() && later.text.spans[0].begin == 0;
  if (earlier.kind == BlockKind::list_item || opens_styled) return false;
  return body.indents ? room < word && later.lines.size() > 1 : room < kFlush;
}

bool carries_on(const Block& earlier, const Block& later, const Body& body) {
  if (earlier.lines.empty() || later.lines.empty() || !later.marker.empty()) return false;
  const float em = earlier.type.size;
  const Box& last = earlier.lines.back().box;
  const std::string_view text = without_note_mark(earlier.text);
  if (std::abs(em - later.type.size) >
          tolerances_of(is_scanned(earlier) ? earlier.origin : later.origin).same_block_size * em ||
      std::max(last.width(), last.height()) < kNarrowestColumn * em || has_leader(text) ||
      ends_with_colon(text) || ends_with_rule(text) || ends_with_rule(later.text.plain) ||
      is_contents_entry(earlier))
    return false;
  const bool finished = ends_sentence(text);
  return (!finished && is_lower(first_code_point(later.text.plain))) ||
         is_set_to_carry_on(earlier, later, finished, body);
}

// A tagged paragraph arrives with a guess at its joint if its element began on an earlier page. Some
// producers start a new element on every page, and then only the wording shows it.
bool tags_carry_on(const Block& earlier, const Block& later) {
  return later.continues != Join::none || (is_lower(first_code_point(later.text.plain)) &&
                                           !ends_sentence(earlier.text.plain) && earlier.lines.size() > 1);
}

Join join_of(const Block& earlier, const Block& later, const Body& body) {
  if (later.kind == BlockKind::table)
    return earlier.kind == BlockKind::table && continues_table(earlier, later) ? Join::rows : later.continues;
  if (later.kind == BlockKind::code && earlier.kind == BlockKind::code && later.box.top < earlier.box.top)
    return Join::space;
  if (later.kind != BlockKind::paragraph) return later.continues;
  const bool joined =
      later.origin == Origin::tags ? tags_carry_on(earlier, later) : carries_on(earlier, later, body);
  return joined ? join_between(earlier.text.plain, later.text.plain) : Join::none;
}

// As in "Table 3 (continued)" and "Continued on the next page".
bool says_continued(const Block& block) {
  if (is_running_text(block)) return false;
  const std::string text = lower_case(block.text.plain);
  return std::ranges::any_of(kContinued, [&](std::string_view word) { return text.contains(word); });
}

// Where the text leaves off.
struct Thread {
  const Block* prose = nullptr;  // Tables float, so a paragraph may carry on past one.
  const Block* last = nullptr;
  const Block* before_listing = nullptr;  // A listing floats too, if it turns out to have a caption.

  void follow(const Block& block) {
    if (block.kind == BlockKind::caption && before_listing) prose = before_listing;
    if (!is_furniture(block.kind)) before_listing = block.kind == BlockKind::code ? prose : nullptr;
    if (!is_aside(block) && block.kind != BlockKind::table) prose = is_prose(block) ? &block : nullptr;
    if (!last || !leaves_open(*last, block)) last = is_aside(block) ? nullptr : &block;
  }

  // A caption of its own makes the next table another, however alike the two are.
  static bool leaves_open(const Block& open, const Block& block) {
    if (open.kind != BlockKind::table || block.kind == BlockKind::table) return is_aside(block);
    const bool note = block.kind == BlockKind::paragraph && block.lines.size() == 1 &&
                      block.type.size < kNoteSize * open.type.size &&
                      y_overlap(block.box, open.box.grown(0, open.type.size)) > 0 &&
                      block.box.top > open.box.top;
    return note || says_continued(block) || (is_aside(block) && !opens_caption(block.text.plain));
  }
};

}  // namespace

void resume_list(Page& page, const Page& previous) {
  const auto is_item = [](const Block& block) {
    return block.kind == BlockKind::list_item && block.origin == Origin::text_layer;
  };
  const auto ends_list = [&](const Block& block) {
    const bool rest_of_item =
        block.kind == BlockKind::paragraph && is_lower(first_code_point(block.text.plain));
    return !is_item(block) && !is_aside(block) && !rest_of_item;
  };
  const std::span opening(page.blocks.begin(), std::ranges::find_if(page.blocks, ends_list));
  const auto first = std::ranges::find_if(opening, is_item);
  if (first == opening.end()) return;
  for (const Block& item :
       previous.blocks | std::views::reverse | std::views::take_while(std::not_fn(ends_list))) {
    if (!is_item(item) || std::abs(item.box.left - first->box.left) > kFlush * item.type.size) continue;
    const int deeper = std::max(0, item.level - first->level);
    for (Block& block : opening) block.level += is_item(block) * deeper;
    return;
  }
}

void link_blocks(Page& page, const Page* previous, const Body& body) {
  Thread thread;
  if (previous)
    for (const Block& block : previous->blocks) thread.follow(block);
  const Thread carried = thread;
  const Block* before = nullptr;
  for (Block& block : page.blocks) {
    // A paragraph carries on past a table, but a table or a listing past nothing.
    const bool solid = block.kind == BlockKind::table || block.kind == BlockKind::code;
    if (const Block* earlier = solid ? thread.last : thread.prose) {
      const bool over_page = earlier == (solid ? carried.last : carried.prose);
      if (over_page ||
          (solid ? block.box.top < earlier->box.top : is_elsewhere(*earlier, block, before != earlier)))
        block.continues = join_of(*earlier, block, body);
    } else if (block.kind == BlockKind::paragraph) {
      block.continues = Join::none;
    }
    thread.follow(block);
    before = &block;
  }
}

}  // namespace bifolio::layout
