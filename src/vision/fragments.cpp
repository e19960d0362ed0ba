#include "vision/fragments.h"

#include <algorithm>

namespace bifolio::vision {
namespace {

// Both are shares of a piece's width.
constexpr float kMostGap = 0.5F, kLeastOverlap = 0.6F;
constexpr float kWidestPiece = 2;  // In its own heights: one character on its side.
constexpr float kShortestWhole = 2.5F;

bool continues(const Box& stack, const Box& piece) {
  const float width = std::max(stack.width(), piece.width());
  return x_overlap(stack, piece) >= kLeastOverlap * width && piece.top - stack.bottom <= kMostGap * width;
}

}  // namespace

std::vector<Stack> find_stacks(std::span<const OrientedRect> rects) {
  std::vector<std::pair<Box, std::size_t>> pieces;
  for (std::size_t i = 0; i < rects.size(); ++i) {
    const Box box = bounds(rects[i].quad());
    if (box.width() <= kWidestPiece * box.height()) pieces.emplace_back(box, i);
  }
  std::ranges::stable_sort(pieces, {}, [](const auto& piece) { return piece.first.top; });

  std::vector<Stack> stacks;
  std::vector<bool> taken(pieces.size());
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    if (taken[first]) continue;
    Box whole = pieces[first].first;
    Stack stack{{pieces[first].second}};
    for (std::size_t i = first + 1; i < pieces.size() && pieces[i].first.top < whole.bottom + whole.width();
         ++i) {
      if (taken[i] || !continues(whole, pieces[i].first)) continue;
      taken[i] = true;
      whole = unite(whole, pieces[i].first);
      stack.members.push_back(pieces[i].second);
    }
    stack.whole = {whole.center(), cvRound(whole.height()), cvRound(whole.width()), 90};
    if (stack.members.size() > 1 && stack.whole.elongation() >= kShortestWhole)
      stacks.push_back(std::move(stack));
  }
  return stacks;
}

}  // namespace bifolio::vision
