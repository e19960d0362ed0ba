#include "vision/vacancies.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/unicode.h"
#include "vision/pixels.h"
#include "vision/text_map.h"

namespace bifolio::vision {
namespace {

// In heights of a strip.
constexpr float kNearestRow = 0.7F, kFurthestRow = 3.5F;
constexpr float kLowestDigit = 0.35F, kHighestDigit = 0.85F;

constexpr int kLeastContrast = 80;
constexpr std::size_t kMostVacancies = 50, kMostLines = 3000;  // Each line is compared with all others.

bool is_short_number(const TextLine& line) {
  const std::vector<Glyph>& glyphs = line.reading.glyphs;
  return line.legibility >= kClear && !line.is_phrase() &&
         std::ranges::any_of(glyphs, is_digit, &Glyph::character) &&
         std::ranges::none_of(glyphs, is_letter, &Glyph::character);
}

// Some ink in the middle rows, and none that runs through from edge to edge.
bool holds_lone_ink(const cv::Mat& picture, const Strip& strip) {
  const cv::Mat part = crop(picture, strip), grey = grey_of(part);
  double darkest = 0, lightest = 0;
  cv::minMaxLoc(grey.rowRange(grey.rows / 3, grey.rows - grey.rows / 3), &darkest, &lightest);
  if (lightest - darkest < kLeastContrast) return false;
  const Ink ink(part);
  const float height = (ink.bottom() - ink.top()) / strip.height;
  return height > kLowestDigit && height < kHighestDigit;
}

}  // namespace

std::vector<Strip> find_vacancies(std::span<const TextLine> lines, const cv::Mat& picture) {
  if (lines.size() > kMostLines) return {};
  const std::vector<Strip> strips(std::from_range, std::views::transform(lines, &TextLine::strip));
  const Transform level = rotation(-skew_of(strips));
  const auto box_around = [&](const Strip& strip) { return bounds(level(strip.quad())); };
  std::vector<Box> taken(std::from_range, std::views::transform(strips, box_around));

  std::vector<Strip> vacancies;
  for (const TextLine& number : lines | std::views::filter(is_short_number)) {
    if (quarter_turns(number.strip.angle) % 2 != 0) continue;
    const Point place = level(number.strip.center);
    for (const Strip& neighbour : strips) {
      const float y = level(neighbour.center).y, distance = std::abs(y - place.y) / number.strip.height;
      if (distance < kNearestRow || distance > kFurthestRow) continue;
      Strip vacancy = number.strip;
      vacancy.center = level.inverse()(Point{place.x, y});
      const Box box = box_around(vacancy), middle = box.grown(0, -box.height() / 3);
      if (std::ranges::any_of(taken, [&](const Box& other) { return !intersect(other, middle).empty(); }))
        continue;
      taken.push_back(middle);
      if (holds_lone_ink(picture, vacancy)) vacancies.push_back(vacancy);
      if (vacancies.size() == kMostVacancies) return vacancies;
    }
  }
  return vacancies;
}

bool fills_vacancy(const TextLine& line) {
  return line.legibility >= kClear && std::ranges::all_of(line.reading.glyphs, is_digit, &Glyph::character);
}

}  // namespace bifolio::vision
