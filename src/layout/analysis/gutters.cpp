#include "layout/analysis/gutters.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kGutterWidth = 0.65f;  // Newspapers come down to about 0.8.
constexpr float kCapHeight = 0.65f;
constexpr float kDeepestIndent = 4;  // From a gutter to a line that starts at it.

constexpr float kRaggedShare = 0.4f;      // Of its width, how far short of a gutter a line of prose may end.
constexpr std::size_t kMostGutters = 24;  // A page with more, all rejected, is a table and not columns.

struct Gap {
  float left = 0, right = 0;
};

// From left to right. The first and the last are the margins, and have no outer end.
std::vector<Gap> gaps_in(Items items, const Band& band, float width) {
  std::vector<Gap> spans;
  spans.reserve(band.end - band.begin + 1);
  for (int i = band.begin; i < band.end; ++i) spans.push_back({items[i].box.left, items[i].box.right});
  std::ranges::sort(spans, {}, &Gap::left);
  std::size_t count = 0;
  float reached = -INFINITY;
  for (const Gap span : spans) {
    if (span.left - reached >= width) spans[count++] = {reached, span.left};
    reached = std::max(reached, span.right);
  }
  spans.resize(count);
  spans.push_back({reached, INFINITY});
  return spans;
}

// Narrows the gutter to the widest of the gaps that it can pass through, if there is one.
bool pass(Gutter& gutter, std::span<const Gap> gaps, float width) {
  Gap best;
  for (auto gap = std::ranges::upper_bound(gaps, gutter.left, {}, &Gap::right);
       gap != gaps.end() && gap->left < gutter.right; ++gap) {
    const Gap shared{std::max(gap->left, gutter.left), std::min(gap->right, gutter.right)};
    if (shared.right - shared.left > best.right - best.left) best = shared;
  }
  if (best.right - best.left < width) return false;
  gutter.left = best.left;
  gutter.right = best.right;
  return true;
}

}  // namespace

Item item_of(const PageContent& page, std::span<const TextLine> pieces, int index) {
  const TextLine& piece = pieces[index];
  const bool streamed = !is_scanned(page.runs[piece.runs.back()]);
  const bool followed = streamed && index + 1 < std::ssize(pieces) && share_a_line(piece, pieces[index + 1]);
  return {.id = index,
          .box = {piece.box.left, piece.baseline - kCapHeight * piece.size, piece.box.right, piece.baseline},
          .line = &piece,
          .sequence = streamed ? piece.runs.front() : kNone,
          .followed_at = followed ? pieces[index + 1].box.left : -INFINITY};
}

std::vector<Band> find_bands(Items items) {
  std::vector<Band> bands;
  for (int i = 0; i < std::ssize(items); ++i) {
    const Box& box = items[i].box;
    if (bands.empty() || box.top > bands.back().bottom) bands.push_back({i, i, box.top, box.bottom});
    bands.back().end = i + 1;
    bands.back().bottom = std::max(bands.back().bottom, box.bottom);
  }
  return bands;
}

std::vector<Gutter> find_gutters(Items items, std::span<const Band> bands, float em) {
  const float width = kGutterWidth * em;
  if (items.size() == bands.size()) return {};
  std::vector<std::vector<Gap>> gaps;
  gaps.reserve(bands.size());
  std::vector<Gutter> found, open, next;  // The open ones are kept from left to right.
  for (int band = 0; band < std::ssize(bands); ++band) {
    const std::vector<Gap>& here = gaps.emplace_back(gaps_in(items, bands[band], width));
    next.clear();
    for (Gutter& gutter : open) {
      const bool passes = pass(gutter, here, width);
      gutter.end += passes;
      (passes ? next : found).push_back(gutter);
    }
    open = next;
    for (std::size_t i = 1; i + 1 < here.size(); ++i) {
      const auto inside = std::ranges::lower_bound(next, here[i].left, {}, &Gutter::left);
      if (inside == next.end() || inside->left >= here[i].right)
        open.push_back({here[i].left, here[i].right, band, band + 1});
    }
    std::ranges::inplace_merge(open, open.begin() + std::ssize(next), {}, &Gutter::left);
  }
  found.insert(found.end(), open.begin(), open.end());

  const auto rank = [&](const Gutter& gutter) {
    return std::tuple(bands[gutter.begin].top - bands[gutter.end - 1].bottom, gutter.left - gutter.right,
                      gutter.left);
  };
  std::ranges::sort(found, {}, rank);
  found.resize(std::min(found.size(), kMostGutters));
  // One column may begin above the other.
  for (Gutter& gutter : found)
    while (gutter.begin > 0 && pass(gutter, gaps[gutter.begin - 1], width)) --gutter.begin;
  std::ranges::sort(found, {}, rank);
  return found;
}

bool is_prose_at(const Item& item, const Gutter& gutter) {
  if (!item.is(Prose::wide)) return false;
  return is_left_of(item, gutter) ? gutter.left - item.box.right < kRaggedShare * item.box.width()
                                  : item.box.left - gutter.right < kDeepestIndent * item.size();
}

std::vector<Box> find_column_gutters(const PageContent& page, std::span<const TextLine> lines, float em) {
  std::vector<Item> items;
  items.reserve(lines.size());
  for (int i = 0; i < std::ssize(lines); ++i) items.push_back(item_of(page, lines, i));
  std::ranges::stable_sort(items, {}, [](const Item& item) { return item.box.top; });
  const std::vector<Band> bands = find_bands(items);
  std::vector<Box> found;
  for (const Gutter& gutter : find_gutters(items, bands, em)) {
    const Band &first = bands[gutter.begin], &last = bands[gutter.end - 1];
    const auto proves = [&](const Item& item) {
      return item.is(Prose::paragraph) && is_prose_at(item, gutter);
    };
    if (std::any_of(items.begin() + first.begin, items.begin() + last.end, proves))
      found.push_back({gutter.left, first.top, gutter.right, last.bottom});
  }
  return found;
}

}  // namespace bifolio::layout
