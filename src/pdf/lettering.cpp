// Text is small blots of ink on an even ground, side by side and of one height. The ground is found tile by
// tile, so shaded rows, dark bands and uneven light do no harm, and a tile with no even ground has no ink,
// which rules out most of a photograph before any blot is traced.
#include "pdf/lettering.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace bifolio::pdf {
namespace {

constexpr int kTile = 32;             // Pixels.
constexpr int kShades = 16;           // Bins of the histogram that finds a tile's ground.
constexpr float kEvenGround = 0.45F;  // Of a tile, in two neighbouring shades.
constexpr int kContrast = 64;         // Grey levels between ink and ground.

constexpr float kShortestLetter = 2.5F, kTallestLetter = 40;  // Points.
constexpr float kShortestLine = 4;                            // Points. Finer marks are hatching.
constexpr float kWidestBlot = 8;                              // Letter heights: blurred letters run together.
constexpr float kWidestGap = 1.2F;                            // Letter heights, inside a phrase.
constexpr float kShortestPhrase = 2.5F;                       // Letter heights.
constexpr int kLeastBlots = 3;
constexpr float kSmear = 5, kTallestCell = 20;  // Points.
constexpr float kAligned = 0.3F;                // Letter heights.
constexpr int kLeastRows = 3, kLeastColumns = 2;

constexpr float kFrame = 0.7F;         // Of a picture, inside one blot.
constexpr float kLetterWidth = 0.55F;  // Of a line's height.

struct Stroke {
  int begin = 0, end = 0, row = 0;
};

// The grey of the ground of each tile in a row of tiles, or kNoGround.
constexpr int kNoGround = -1;

std::vector<int> grounds_of(const GrayImage& image, int top) {
  std::vector<int> grounds;
  for (int left = 0; left < image.width; left += kTile) {
    std::array<int, kShades + 1> counts{};
    int total = 0;
    for (int y = top; y < std::min(top + kTile, image.height); y += 3)
      for (int x = left + y % 2; x < std::min(left + kTile, image.width); x += 3, ++total)
        ++counts[image.pixels[static_cast<std::size_t>(y) * image.width + x] / (256 / kShades)];
    const int shade = std::ranges::max_element(counts) - counts.begin();
    const int near = counts[shade] + std::max(counts[shade + 1], shade > 0 ? counts[shade - 1] : 0);
    grounds.push_back(near >= kEvenGround * total ? (2 * shade + 1) * (128 / kShades) : kNoGround);
  }
  return grounds;
}

// The level stretches of ink, row by row.
std::vector<Stroke> strokes_of(const GrayImage& image) {
  std::vector<Stroke> strokes;
  std::vector<int> grounds;
  for (int y = 0; y < image.height; ++y) {
    if (y % kTile == 0) grounds = grounds_of(image, y);
    const std::uint8_t* row = &image.pixels[static_cast<std::size_t>(y) * image.width];
    for (int left = 0; left < image.width; left += kTile) {
      const int ground = grounds[left / kTile], right = std::min(left + kTile, image.width);
      if (ground == kNoGround) continue;
      if (right - left == kTile) {  // Most rows of most tiles are blank, and this loop is vectorised.
        std::uint8_t darkest = 0xFF, lightest = 0;
        for (int x = 0; x < kTile; ++x) {
          darkest = std::min(darkest, row[left + x]);
          lightest = std::max(lightest, row[left + x]);
        }
        if (ground - darkest < kContrast && lightest - ground < kContrast) continue;
      }
      for (int x = left; x < right; ++x) {
        if (std::abs(row[x] - ground) < kContrast) continue;
        if (strokes.empty() || strokes.back().row != y || strokes.back().end != x)
          strokes.push_back({x, x, y});
        ++strokes.back().end;
      }
    }
  }
  return strokes;
}

// The boxes around the groups of strokes that touch.
std::vector<Box> blots_of(const std::vector<Stroke>& strokes) {
  std::vector<int> parents(strokes.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](int i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  int above = 0;
  for (int i = 0; i < std::ssize(strokes); ++i) {
    const Stroke& stroke = strokes[i];
    while (strokes[above].row < stroke.row - 1 ||
           (strokes[above].row < stroke.row && strokes[above].end < stroke.begin))
      ++above;
    for (int j = above; strokes[j].row < stroke.row && strokes[j].begin <= stroke.end; ++j)
      parents[root_of(i)] = root_of(j);
  }
  std::vector<Box> boxes(strokes.size());
  for (int i = 0; i < std::ssize(strokes); ++i) {
    const auto [begin, end, row] = strokes[i];
    Box& box = boxes[root_of(i)];
    box =
        unite(box, {static_cast<float>(begin), static_cast<float>(row), static_cast<float>(end), row + 1.F});
  }
  std::erase(boxes, Box{});
  return boxes;
}

struct Phrase {
  Box box;
  float ink = box.area();  // That of the boxes of its blots.
  int blots = 1;
};

bool extends(const Phrase& phrase, const Box& blot) {
  const auto [shorter, taller] = std::minmax({phrase.box.height(), blot.height()});
  return y_overlap(phrase.box, blot) > 0.7F * shorter && taller < 2.5F * shorter;
}

std::vector<Phrase> phrases_of(std::vector<Box> blots) {
  std::ranges::sort(blots, {}, &Box::left);
  std::vector<Phrase> open, closed;
  for (const Box& blot : blots) {
    const auto is_past = [&](const Phrase& p) {
      return blot.left > p.box.right + kWidestGap * p.box.height();
    };
    std::ranges::copy_if(open, std::back_inserter(closed), is_past);
    std::erase_if(open, is_past);
    const auto phrase = std::ranges::find_if(open, [&](const Phrase& p) { return extends(p, blot); });
    if (phrase == open.end()) {
      open.push_back({blot});
    } else {
      *phrase = {unite(phrase->box, blot), phrase->ink + blot.area(), phrase->blots + 1};
    }
  }
  closed.append_range(open);
  return closed;
}

// Marks the boxes that agree in `edge` with at least `least - 1` others.
std::vector<bool> aligned_by(std::span<const Box> boxes, auto edge, int least) {
  std::vector<int> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return edge(boxes[i]); });
  std::vector<bool> aligned(boxes.size());
  for (int i = 0; i + least <= std::ssize(order); ++i) {
    const Box &first = boxes[order[i]], &last = boxes[order[i + least - 1]];
    if (edge(last) - edge(first) > kAligned * std::min(first.height(), last.height())) continue;
    for (int j = i; j < i + least; ++j) aligned[order[j]] = true;
  }
  return aligned;
}

// The labels of a chart stand in a row or in a column. Those of a table stand in both.
int count_tabulated(std::span<const Box> phrases) {
  const auto rows = aligned_by(phrases, [](const Box& box) { return box.center().y; }, kLeastColumns);
  const auto lefts = aligned_by(phrases, [](const Box& box) { return box.left; }, kLeastRows);
  const auto rights = aligned_by(phrases, [](const Box& box) { return box.right; }, kLeastRows);
  const auto middles = aligned_by(phrases, [](const Box& box) { return box.center().x; }, kLeastRows);
  int count = 0;
  for (std::size_t i = 0; i < phrases.size(); ++i) count += rows[i] && (lefts[i] || rights[i] || middles[i]);
  return count;
}

// Coarse type falls into specks and a cell may hold one digit, so here ink is simply smeared along its line.
std::vector<Box> smeared(std::span<const Box> blots, float pixels_per_point) {
  const int reach = std::ceil(kSmear * pixels_per_point);
  std::vector<Stroke> strokes, joined;
  for (const Box& blot : blots) {
    const bool is_rule =
        blot.width() > kWidestBlot * std::max(blot.height(), kShortestLine * pixels_per_point);
    if (is_rule || blot.height() > kTallestCell * pixels_per_point) continue;
    for (int row = blot.top; row < blot.bottom; ++row)
      strokes.push_back({static_cast<int>(blot.left), static_cast<int>(blot.right) + reach, row});
  }
  std::ranges::sort(strokes, {}, [](const Stroke& stroke) { return std::pair(stroke.row, stroke.begin); });
  for (const Stroke& stroke : strokes) {
    if (joined.empty() || joined.back().row != stroke.row || joined.back().end < stroke.begin)
      joined.push_back(stroke);
    joined.back().end = std::max(joined.back().end, stroke.end);
  }
  std::vector<Box> phrases = blots_of(joined);
  std::erase_if(phrases, [&](const Box& box) { return box.height() < kShortestLetter * pixels_per_point; });
  return phrases;
}

Lettering lines_among(std::vector<Box> blots, float area, float pixels_per_point) {
  float all_ink = 0, lettered_ink = 0;
  for (const Box& blot : blots)
    if (blot.area() < kFrame * area && blot.width() <= kWidestBlot * blot.height()) all_ink += blot.area();
  std::erase_if(blots, [&](const Box& blot) {
    return blot.height() < std::max(3.F, kShortestLetter * pixels_per_point) ||
           blot.height() > kTallestLetter * pixels_per_point || blot.width() > kWidestBlot * blot.height();
  });
  float letters = 0, lettered = 0;
  for (const Phrase& phrase : phrases_of(std::move(blots))) {
    if (phrase.box.height() < kShortestLine * pixels_per_point) continue;
    if (phrase.blots < kLeastBlots || phrase.box.width() < kShortestPhrase * phrase.box.height()) continue;
    letters += phrase.box.width() / (kLetterWidth * phrase.box.height());
    lettered += phrase.box.area();
    lettered_ink += phrase.ink;
  }
  return {letters, lettered / std::max(area, 1.F), lettered_ink / std::max(all_ink, 1.F)};
}

}  // namespace

Lettering measure_lettering(const GrayImage& image, float pixels_per_point) {
  std::vector<Box> blots = blots_of(strokes_of(image));
  const auto area = static_cast<float>(image.pixels.size());
  const Lettering level = lines_among(blots, area, pixels_per_point);
  const std::vector<Box> phrases = smeared(blots, pixels_per_point);
  for (Box& blot : blots) blot = {blot.top, blot.left, blot.bottom, blot.right};  // It may lie on its side.
  Lettering lettering =
      std::ranges::max(level, lines_among(std::move(blots), area, pixels_per_point), {}, &Lettering::letters);
  lettering.phrases = phrases.size();
  lettering.tabulated = count_tabulated(phrases);
  return lettering;
}

}  // namespace bifolio::pdf
