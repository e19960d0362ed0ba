#include "layout/prose.h"

#include <algorithm>
#include <cmath>

#include "layout/compose.h"
#include "layout/footnotes.h"
#include "layout/line_text.h"
#include "layout/margins.h"
#include "layout/markers.h"
#include "layout/order.h"
#include "layout/paragraphs.h"
#include "layout/pieces.h"
#include "layout/placing.h"
#include "layout/roles.h"
#include "layout/run_in.h"
#include "layout/strands.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kCapHeight = 0.65f;  // Ems.
constexpr float kIconHeight = 2.5f;  // Ems. A smaller picture sits in a line or beside it.

// Right-to-left pages are laid out in a mirror, so that every rule about margins and indents holds for them.
Box mirror(const Box& box) { return {-box.right, box.top, -box.left, box.bottom}; }

Item item_of(const PageContent& page, std::span<const TextLine> pieces, int index) {
  const TextLine& piece = pieces[index];
  const Run &first = page.runs[piece.runs.front()], &last = page.runs[piece.runs.back()];
  Item item{index,
            {piece.box.left, piece.baseline - kCapHeight * piece.size, piece.box.right, piece.baseline},
            piece.size};
  item.followed_at = -INFINITY;
  if (!is_scanned(first)) {
    item.sequence = piece.runs.front();
    if (index + 1 < std::ssize(pieces) && share_a_line(piece, pieces[index + 1]))
      item.followed_at = pieces[index + 1].box.left;
  }
  item.bold = last.font < std::ssize(page.fonts) && page.fonts[last.font].bold;
  item.label = ends_with_colon(last.text);
  item.numeric =
      std::ranges::all_of(piece.runs, [&](int id) { return leading_letters(page.runs[id].text).empty(); });
  return item;
}

// Whether the flow of text has to go around it. Icons, seals and pictures behind the text do not take room.
bool takes_room(const Block& block, std::span<const TextLine> pieces, float em) {
  if (block.kind == BlockKind::table || block.kind == BlockKind::formula) return true;
  if (block.kind == BlockKind::seal || block.box.height() < kIconHeight * em) return false;
  return std::ranges::none_of(
      pieces, [&](const TextLine& piece) { return share_inside(piece.box, block.box) > 0.5f; });
}

void add_blocks(const PageContent& page, const Passage& passage, const Paragraph& paragraph,
                std::vector<Block>& blocks) {
  const auto lines = std::span(passage.lines).subspan(paragraph.begin, paragraph.end - paragraph.begin);
  const LineFacts& first = passage.facts[paragraph.begin];
  if (paragraph.code) return blocks.push_back(compose_code(page, lines));
  if (first.marker == 0 && !first.bullet && !first.tabbed)
    if (auto parts = split_run_in(page, lines)) {
      blocks.push_back(std::move(parts->first));
      return blocks.push_back(std::move(parts->second));
    }

  Block& block = blocks.emplace_back(compose_lines(page, lines));
  if (first.marker > 0 &&
      block.text.plain.starts_with(std::string_view(first.text).substr(0, first.marker))) {
    block.kind = BlockKind::list_item;
    take_marker(block, first.marker);
  }
  if (first.bullet) {
    block.kind = BlockKind::list_item;
    block.marker = "•";
  }
}

void measure_spaces(std::span<Block> blocks, const Box& frame) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    block.type.space_above = block.box.top - frame.top;
    block.type.space_below = frame.bottom - block.box.bottom;
    if (i == 0 || blocks[i - 1].box.center().y > block.box.top) continue;
    block.type.space_above = blocks[i - 1].type.space_below = block.box.top - blocks[i - 1].box.bottom;
  }
}

// The passages of a page and, before each, the block that interrupted the text, if one did.
struct Sequence {
  std::vector<Passage> passages;
  std::vector<int> preceded_by;
};

Sequence sequence_of(const PageContent& page, std::span<const Flow> flows, std::vector<TextLine> pieces,
                     float em, bool mirrored) {
  Sequence sequence;
  const std::vector<Box> dots = find_dots(page, em);
  const auto is_text = [&](int id) { return id < std::ssize(pieces); };
  for (const Flow& flow : flows)
    for (auto at = flow.items.begin(); at != flow.items.end();) {
      sequence.preceded_by.push_back(is_text(*at) ? kNone : *at++ - static_cast<int>(pieces.size()));
      std::vector<TextLine> own;
      for (; at != flow.items.end() && is_text(*at); ++at) own.push_back(std::move(pieces[*at]));
      Passage& passage = sequence.passages.emplace_back(join_pieces(page, std::move(own)));
      passage.column = flow.column;
      passage.facts.reserve(passage.lines.size());
      for (const TextLine& line : passage.lines)
        passage.facts.push_back(facts_of(page, line, dots, mirrored));
    }
  return sequence;
}

}  // namespace

std::vector<Block> read_prose(const PageContent& page, RunIds runs, std::vector<Claim> others) {
  std::vector<TextLine> pieces = find_pieces(page, runs);
  const float em = body_size(pieces);
  const bool estimated = is_estimated(page, pieces);
  if (estimated) even_out_sizes(page, pieces, em);
  const Margins margins = take_margins(page, pieces, em);
  attach_drop_caps(page, pieces);
  attach_markers(page, pieces);
  const bool mirrored = reads_right_to_left(page, runs);

  std::vector<Item> items;
  std::vector<Block> floating;
  const bool affordable = others.size() * pieces.size() < kMostComparisons;
  for (int i = 0; i < std::ssize(others); ++i) {
    Block& block = others[i].block;
    if (affordable && !takes_room(block, pieces, em)) {
      floating.push_back(std::move(block));
      continue;
    }
    const Box box =
        block.box.grown(-std::min(em, block.box.width()) / 4, -std::min(em, block.box.height()) / 3);
    items.push_back({.id = static_cast<int>(pieces.size()) + i, .box = mirrored ? mirror(box) : box});
    if (block.kind != BlockKind::figure && block.kind != BlockKind::chart && !others[i].runs.empty() &&
        !is_scanned(page.runs[others[i].runs[0]]))
      items.back().sequence = others[i].runs[0];
  }
  if (mirrored)
    for (TextLine& piece : pieces) piece.box = mirror(piece.box);
  for (int i = 0; i < std::ssize(pieces); ++i) items.push_back(item_of(page, pieces, i));

  std::vector<Flow> flows = cut_into_flows(items, em);
  if (tears_lines(items, flows)) flows = follow_stream(items, em);
  Sequence sequence = sequence_of(page, flows, std::move(pieces), em, mirrored);
  for (Passage& passage : sequence.passages)
    for (LineFacts& line : passage.facts) line.estimated |= estimated;
  const Leading leading(sequence.passages);
  std::vector<Block> blocks;
  for (const TextLine& part : margins.top) blocks.push_back(compose_lines(page, {&part, 1}));
  for (std::size_t i = 0; i < sequence.passages.size(); ++i) {
    Passage& passage = sequence.passages[i];
    const std::size_t begin = blocks.size();
    if (sequence.preceded_by[i] != kNone) blocks.push_back(std::move(others[sequence.preceded_by[i]].block));
    for (const Paragraph& paragraph : find_paragraphs(passage, leading))
      add_blocks(page, passage, paragraph, blocks);
    for (Block& block : std::span(blocks).subspan(begin))
      block.type.column = mirrored ? mirror(passage.column) : passage.column;
  }
  for (const TextLine& part : margins.bottom) blocks.push_back(compose_lines(page, {&part, 1}));

  measure_spaces(blocks, page.frame);
  nest_lists(blocks, mirrored);
  label_captions(blocks, em);
  label_footnotes(blocks, page, em);
  insert_by_position(blocks, std::move(floating));
  if (!margins.line_numbers.empty()) {
    blocks.push_back(compose(page, margins.line_numbers));
    blocks.back().kind = BlockKind::footer;
  }
  return blocks;
}

}  // namespace bifolio::layout
