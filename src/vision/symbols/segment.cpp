// Most blots are one symbol, and the classifier says which are not. Only those are tried with their
// neighbours and in slices, and the likeliest division of the ink wins.
#include "vision/symbols/segment.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "model/unicode.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr float kSure = 0.85F;
constexpr float kLeastProbability = 1e-3F;
constexpr float kCutCost = 0.3F;  // Against slices that are each a little likelier than the whole.
constexpr std::size_t kMostNeighbours = 3, kMostParts = 8;
constexpr std::size_t kMostDoubts = 600;  // More are handwriting or a drawing.

// In ems.
constexpr float kSideGap = 0.16F, kStackGap = 0.42F, kCrack = 0.09F;
constexpr float kShortestBar = 0.3F, kWidestSymbol = 1.7F, kSmallestPair = 0.42F, kWidestWord = 4;

using Group = std::set<std::size_t>;

float score_of(const Symbol& symbol) { return std::log(std::max(symbol.probability, kLeastProbability)); }
bool is_doubtful(const Symbol& symbol) { return symbol.probability < kSure; }

cv::Point2f gap_between(const Symbol& a, const Symbol& b) {
  const Box first = box_of(a.blot.rect), second = box_of(b.blot.rect);
  return cv::Point2f(std::max(0.F, -x_overlap(first, second)), std::max(0.F, -y_overlap(first, second))) /
         kSymbolEm;
}

std::vector<std::size_t> neighbours_of(std::size_t at, std::span<const Symbol> symbols) {
  std::vector<std::pair<float, std::size_t>> near;
  for (std::size_t i = 0; i < symbols.size(); ++i)
    if (const cv::Point2f gap = gap_between(symbols[at], symbols[i]);
        i != at && gap.x < kSideGap && gap.y < kStackGap)
      near.emplace_back(gap.x / kSideGap + gap.y / kStackGap + symbols[i].probability, i);
  std::ranges::sort(near);
  return {std::from_range, near | std::views::values | std::views::take(kMostNeighbours)};
}

std::set<Group> likely_groups(std::span<const Symbol> symbols) {
  std::vector<std::vector<std::size_t>> neighbours(symbols.size());
  for (std::size_t i = 0; i < symbols.size(); ++i)
    if (is_doubtful(symbols[i])) neighbours[i] = neighbours_of(i, symbols);
  std::set<Group> groups;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    for (unsigned chosen = 1; chosen < 1U << neighbours[i].size(); ++chosen) {
      Group group{i};
      for (const auto [bit, other] : std::views::enumerate(neighbours[i]))
        if ((chosen >> bit & 1U) != 0) group.insert(other);
      const auto is_sure = [&](std::size_t member) { return !is_doubtful(symbols[member]); };
      if (std::ranges::count_if(group, is_sure) <= 1) groups.insert(std::move(group));
    }
    // A worn letter may be in many crumbs.
    std::vector crumbs{i};
    for (std::size_t next = 0; next < crumbs.size() && crumbs.size() < kMostParts; ++next)
      for (const std::size_t other : neighbours[crumbs[next]])
        if (is_doubtful(symbols[other]) &&
            cv::norm(gap_between(symbols[crumbs[next]], symbols[other])) < kCrack &&
            !std::ranges::contains(crumbs, other))
          crumbs.push_back(other);
    if (crumbs.size() > 1) groups.emplace(std::from_range, crumbs);
  }
  return groups;
}

// A letter has no stroke that floats over or under it. That is a fraction's bar, or an accent.
bool has_loose_bar(const Group& group, std::span<const Symbol> symbols) {
  return std::ranges::any_of(group, [&](std::size_t bar) {
    const cv::Rect& rect = symbols[bar].blot.rect;
    const auto is_apart = [&](std::size_t other) {
      return other == bar || gap_between(symbols[bar], symbols[other]).y > kCrack / 2;
    };
    return rect.width > std::max<float>(kShortestBar * kSymbolEm, 3 * rect.height) &&
           std::ranges::all_of(group, is_apart);
  });
}

void join_parts(std::vector<Symbol>& symbols, const SymbolClassifier& classifier) {
  std::vector<Group> groups;
  std::vector<Blot> blots;
  for (const Group& group : likely_groups(symbols)) {
    Blot whole = joined(std::vector<const Blot*>(
        std::from_range, group | std::views::transform([&](std::size_t i) { return &symbols[i].blot; })));
    if (whole.rect.width > kWidestSymbol * kSymbolEm) continue;
    groups.push_back(group);
    blots.push_back(std::move(whole));
  }
  std::vector<Symbol> wholes = classifier.classify(std::move(blots));
  std::vector<std::pair<float, std::size_t>> gains;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    float gain = score_of(wholes[i]);
    for (const std::size_t member : groups[i]) gain -= score_of(symbols[member]);
    const char32_t character = wholes[i].character;
    if ((is_letter(character) || is_digit(character)) && character != U'Ξ' &&
        has_loose_bar(groups[i], symbols))
      continue;
    if (gain > 0 && wholes[i].probability > 1 - kSure) gains.emplace_back(gain, i);
  }
  std::ranges::sort(gains, std::greater{});
  const auto is_taken = [](const Symbol& symbol) { return symbol.character == 0; };
  for (const std::size_t i : gains | std::views::values) {
    if (std::ranges::any_of(groups[i], [&](std::size_t member) { return is_taken(symbols[member]); }))
      continue;
    for (const std::size_t member : groups[i]) symbols[member].character = 0;
    symbols.push_back(std::move(wholes[i]));
  }
  std::erase_if(symbols, is_taken);
}

// The slices of one blot in one direction, ordered by where they begin.
struct Slicing {
  std::size_t symbol = 0, places = 0;
  std::size_t first = 0;  // Among all slices.
  std::vector<std::pair<std::size_t, std::size_t>> spans;
};

struct Division {
  float score = -INFINITY;
  std::vector<const Symbol*> parts;
};

Division best_division(const Slicing& slicing, std::span<const Symbol> slices) {
  std::vector<Division> up_to(slicing.places);
  up_to[0].score = kCutCost;
  for (const auto& [span, part] : std::views::zip(slicing.spans, slices.subspan(slicing.first))) {
    const auto [begin, end] = span;
    const float score = up_to[begin].score + score_of(part) - kCutCost;
    if (score <= up_to[end].score || part.character == kSpeck) continue;
    up_to[end] = {score, up_to[begin].parts};
    up_to[end].parts.push_back(&part);
  }
  return up_to.back();
}

void part_touching(std::vector<Symbol>& symbols, const SymbolClassifier& classifier) {
  std::vector<Slicing> slicings;
  std::vector<Blot> blots;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const Blot& blot = symbols[i].blot;
    const int length = std::max(blot.rect.width, blot.rect.height);
    if (2 * symbols[i].probability > 1 || length < kSmallestPair * kSymbolEm ||
        length > kWidestWord * kSymbolEm)
      continue;
    for (const auto& [along, places] : likely_cuts(blot)) {
      if (along.x == 0 && blot.rect.height < blot.rect.width) continue;
      Slicing& slicing = slicings.emplace_back(i, places.size(), blots.size());
      for (std::size_t begin = 0; begin < places.size(); ++begin)
        for (std::size_t end = begin + 1; end < places.size() - (begin == 0); ++end) {
          Blot part = slice(blot, along, places[begin], places[end]);
          if (part.rect.empty() || part.rect.width > kWidestSymbol * kSymbolEm) continue;
          slicing.spans.emplace_back(begin, end);
          blots.push_back(std::move(part));
        }
    }
  }
  const std::vector<Symbol> slices = classifier.classify(std::move(blots));
  std::vector<Symbol> divided;
  std::vector<Division> best(std::from_range, symbols | std::views::transform([](const Symbol& symbol) {
                                                return Division{score_of(symbol), {&symbol}};
                                              }));
  for (const Slicing& slicing : slicings)
    if (Division division = best_division(slicing, slices); division.score > best[slicing.symbol].score)
      best[slicing.symbol] = std::move(division);
  for (const Division& division : best)
    for (const Symbol* part : division.parts) divided.push_back(*part);
  symbols = std::move(divided);
}

}  // namespace

void segment(std::vector<Symbol>& symbols, const SymbolClassifier& classifier) {
  if (std::ranges::count_if(symbols, is_doubtful) > 2 * kMostDoubts) return;
  join_parts(symbols, classifier);
  if (std::ranges::count_if(symbols, is_doubtful) > kMostDoubts) return;
  part_touching(symbols, classifier);
  join_parts(symbols, classifier);  // Such as an i, now that it is free, and its dot.
}

}  // namespace bifolio::vision
