#include "vision/missed_digits.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/unicode.h"
#include "vision/pixels.h"
#include "vision/text_map.h"

namespace bifolio::vision {
namespace {

// In heights of a rectangle.
constexpr float kNearestRow = 0.7F, kFurthestRow = 3.5F;
constexpr float kLowestDigit = 0.35F, kHighestDigit = 0.85F;

constexpr int kLeastContrast = 80;
constexpr std::size_t kMostCandidates = 50, kMostLines = 3000;  // Each line is compared with all others.

bool is_short_number(const TextLine& line) {
  const std::vector<Glyph>& glyphs = line.recognition.glyphs;
  return line.legibility >= kClear && !line.is_phrase() &&
         std::ranges::any_of(glyphs, is_digit, &Glyph::character) &&
         std::ranges::none_of(glyphs, is_letter, &Glyph::character);
}

// Some ink in the middle rows, and none that runs through from edge to edge.
bool holds_lone_ink(const cv::Mat& picture, const OrientedRect& rect) {
  const cv::Mat part = crop(picture, rect), grey = grey_of(part);
  double darkest = 0, lightest = 0;
  cv::minMaxLoc(grey.rowRange(grey.rows / 3, grey.rows - grey.rows / 3), &darkest, &lightest);
  if (lightest - darkest < kLeastContrast) return false;
  const Ink ink(part);
  const float height = (ink.bottom() - ink.top()) / rect.height;
  return height > kLowestDigit && height < kHighestDigit;
}

}  // namespace

std::vector<OrientedRect> find_missed_digits(std::span<const TextLine> lines, const cv::Mat& picture) {
  if (lines.size() > kMostLines) return {};
  const std::vector<OrientedRect> rects(std::from_range, std::views::transform(lines, &TextLine::rect));
  const Transform level = rotation(-skew_of(rects));
  const auto box_around = [&](const OrientedRect& rect) { return bounds(level(rect.quad())); };
  std::vector<Box> taken(std::from_range, std::views::transform(rects, box_around));

  std::vector<OrientedRect> candidates;
  for (const TextLine& number : lines | std::views::filter(is_short_number)) {
    if (quarter_turns(number.rect.angle) % 2 != 0) continue;
    const Point place = level(number.rect.center);
    for (const OrientedRect& neighbour : rects) {
      const float y = level(neighbour.center).y, distance = std::abs(y - place.y) / number.rect.height;
      if (distance < kNearestRow || distance > kFurthestRow) continue;
      OrientedRect candidate = number.rect;
      candidate.center = level.inverse()(Point{place.x, y});
      const Box box = box_around(candidate), middle = box.grown(0, -box.height() / 3);
      if (std::ranges::any_of(taken, [&](const Box& other) { return !intersect(other, middle).empty(); }))
        continue;
      taken.push_back(middle);
      if (holds_lone_ink(picture, candidate)) candidates.push_back(candidate);
      if (candidates.size() == kMostCandidates) return candidates;
    }
  }
  return candidates;
}

bool is_clear_number(const TextLine& line) {
  return line.legibility >= kClear &&
         std::ranges::all_of(line.recognition.glyphs, is_digit, &Glyph::character);
}

}  // namespace bifolio::vision
