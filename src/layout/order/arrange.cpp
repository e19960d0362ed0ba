#include "layout/order/arrange.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

#include "layout/lines.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr std::size_t kLargestBox = 40;  // Blocks.

// Blocks with the same place keep their order.
struct Place {
  enum class Part : std::uint8_t { before, text, after };

  Part part = Part::text;
  int region = 0;          // A layout model's order outranks the columns'.
  std::size_t passed = 0;  // How many blocks of the thread are read before it, itself included.
  bool follows = false;    // It is no block of the thread, or is out of its turn.

  auto operator<=>(const Place&) const = default;
};

std::vector<Block> sorted(std::vector<Block> blocks, std::span<const Place> places) {
  if (std::ranges::is_sorted(places)) return blocks;
  std::vector<std::size_t> order(blocks.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i]; });
  return order | std::views::transform([&](std::size_t i) { return std::move(blocks[i]); }) |
         std::ranges::to<std::vector>();
}

// How many of the blocks come before one that lies beside or under them.
std::size_t count_before(const Block& block, std::span<const Block> blocks) {
  std::size_t place = 0;
  float nearest = INFINITY, bottom = -INFINITY;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Box& box = blocks[i].box;
    bottom = std::max(bottom, box.bottom);
    const float distance =
        std::max(0.f, -y_overlap(box, block.box)) + std::max(0.f, -x_overlap(box, block.box));
    if (box.top > block.box.center().y || distance >= nearest) continue;
    nearest = distance;
    place = i + 1;
  }
  return block.box.top >= bottom ? blocks.size() : place;
}

// Text that is set around a box widens below it, and is read on from the paragraph beside the box.
std::optional<std::size_t> beginning_beside_box(std::span<const Block> blocks, std::size_t at) {
  const Block& rest = blocks[at];
  if (rest.kind != BlockKind::paragraph || !is_lower(first_code_point(rest.text.plain))) return {};
  const float near = rest.type.size / 2;
  for (std::size_t i = at - std::min(at, kLargestBox); i + 1 < at; ++i)
    if (const Block& block = blocks[i];
        block.kind == BlockKind::paragraph && block.lines.size() > 1 &&
        rest.box.right > block.box.right + kNarrowestColumn * rest.type.size &&
        std::abs(block.box.left - rest.box.left) < near && std::abs(block.box.bottom - rest.box.top) < near &&
        !ends_sentence(block.text.plain))
      return i;
  return {};
}

// For each raised mark in the text, the block after which its note can stand without breaking a list.
std::map<std::string_view, std::size_t> find_calls(std::span<const Block> blocks) {
  std::map<std::string_view, std::size_t> calls;
  std::size_t place = 0;
  for (std::size_t i = blocks.size(); i-- > 0;) {
    const Block& block = blocks[i];
    const bool in_list =
        block.kind == BlockKind::list_item && i + 1 < blocks.size() && blocks[i + 1].kind == block.kind;
    if (!in_list) place = i;
    for (const StyledSpan& span : block.text.spans)
      if (span.style.superscript && span.begin > 0 && block.kind != BlockKind::footnote)
        calls[std::string_view(block.text.plain).substr(span.begin, span.end - span.begin)] = place;
  }
  return calls;
}

// A footnote follows the paragraph or list that calls it, or else all the text.
void place_footnotes(std::span<Block> blocks, std::span<Place> places, Trace trace) {
  float foot = -INFINITY;
  for (const Block& block : blocks)
    if (block.kind == BlockKind::footnote) foot = std::max(foot, block.box.bottom);
  if (std::isinf(foot)) return;
  std::size_t last = blocks.size() - 1;
  while (blocks[last].box.top > foot) --last;  // Running feet stay at the end.
  const std::map<std::string_view, std::size_t> calls = find_calls(blocks);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].kind != BlockKind::footnote) continue;
    const auto call = calls.find(blocks[i].marker);
    const bool further_paragraph =
        i > 0 && blocks[i].marker.empty() && blocks[i - 1].kind == BlockKind::footnote;
    places[i].passed =
        further_paragraph ? places[i - 1].passed : (call != calls.end() ? call->second : last) + 1;
    places[i].follows = true;
    trace.note(blocks[i], call != calls.end() ? "order.after_call" : "order.after_text");
  }
}

std::vector<Place> places_in_turn(std::size_t count) {
  std::vector<Place> places(count);
  for (std::size_t i = 0; i < count; ++i) places[i].passed = i + 1;
  return places;
}

// Adds each of `extra` after the block of the thread that it lies beside or under.
void add_by_position(std::vector<Block>& thread, std::vector<Place>& places, std::vector<Block> extra,
                     Trace trace) {
  const bool affordable = thread.size() * extra.size() < kMostComparisons;
  for (Block& block : extra) {
    places.push_back({.passed = affordable ? count_before(block, thread) : thread.size(), .follows = true});
    trace.note(block, "order.by_position");
  }
  thread.append_range(extra | std::views::as_rvalue);
}

std::vector<Block> merged(std::vector<Block> thread, std::vector<Block> extra, Trace trace) {
  if (thread.empty()) return extra;
  if (extra.empty()) return thread;
  std::vector<Place> places = places_in_turn(thread.size());
  add_by_position(thread, places, std::move(extra), trace);
  return sorted(std::move(thread), places);
}

// A block outside every region stays behind the one before it.
void follow_regions(std::span<const Block> blocks, std::span<Place> places, std::span<const Region> regions) {
  for (std::size_t i = 0; i < blocks.size() && !regions.empty(); ++i) {
    const Region* region = region_of(blocks[i], regions);
    const std::size_t before = std::min(places[i].passed, i);
    places[i].region = region && region->order != kNone ? region->order + 1
                       : before > 0                     ? places[before - 1].region
                                                        : 0;
  }
}

// Sideways text is read last, unless it stands before all the text, as a title above vertical text does.
void add_apart(std::vector<Block>& blocks, std::vector<Place>& places, std::vector<Block> apart,
               Trace trace) {
  Box text;
  for (const Block& block : blocks)
    if (block.kind == BlockKind::paragraph || block.kind == BlockKind::table) text = unite(text, block.box);
  for (Block& block : apart) {
    const bool first = block.type.aside == Aside::none && block.box.right <= text.left;
    places.push_back({.part = first ? Place::Part::before : Place::Part::after});
    trace.note(block, first ? "order.before_text" : "order.after_text");
    blocks.push_back(std::move(block));
  }
}

}  // namespace

std::vector<Block> arrange(PageParts parts, std::span<const Region> regions, Trace trace) {
  std::vector<Block>& blocks = parts.flowing;
  std::vector<Place> places = places_in_turn(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i)
    if (const std::optional<std::size_t> beginning = beginning_beside_box(blocks, i)) {
      places[i] = {.passed = *beginning + 1, .follows = true};
      trace.note(blocks[i], "order.around_box");
    }
  place_footnotes(blocks, places, trace);
  add_by_position(blocks, places, std::move(parts.floating), trace);
  follow_regions(blocks, places, regions);
  add_apart(blocks, places, std::move(parts.apart), trace);
  return merged(merged(std::move(parts.tagged), sorted(std::move(blocks), places), trace),
                std::move(parts.comments), trace);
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

const Region* region_of(const Block& block, std::span<const Region> regions) {
  const auto share = [&](const Region& region) { return share_inside(block.box, region.box); };
  const auto best = std::ranges::max_element(regions, {}, share);
  return best != regions.end() && share(*best) > 0.5f ? &*best : nullptr;
}

}  // namespace bifolio::layout
