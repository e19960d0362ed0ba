#include "vision/tables/ruling.h"

#include <algorithm>
#include <ranges>

#include <opencv2/imgproc.hpp>

#include "vision/compose.h"
#include "vision/pixels.h"
#include "vision/statistics.h"
#include "vision/tables/bands.h"
#include "vision/tables/letter_boxes.h"
#include "vision/tables/ridges.h"
#include "vision/tables/split_runs.h"

namespace bifolio::vision {
namespace {

constexpr float kWorkingEm = 11;  // Pixels. Shrunk to less, a hairline fades into the paper.

// Grey levels. Noise passes the first too, but never all along a line. Heavy type darkens the background a
// little, so a light line has to stand out more.
constexpr int kDarkContrast = 7, kLightContrast = 24;
constexpr int kShrunkContrast = 4;  // Shrinking fades a hairline, and the noise with it.

// A photo is full of short lines.
bool is_texture(const PageContent& content, const Box& rule, float em) {
  return std::ranges::any_of(content.regions, [&](const Region& region) {
    return region.kind == Region::Kind::figure && region.box.grown(em / 2, em / 2).contains(rule);
  });
}

// A border seems to run on into a letter's stem, or to stop early between two words that touch it. So its
// ends go to where those of the borders beside it are, if that is near.
void level_ends(std::span<Box> rules, float em) {
  constexpr std::size_t kFewestBorders = 3, kMostBorders = 500;
  const auto is_border = [](const Box& rule) { return rule.height() > rule.width(); };
  const std::vector<Box> borders(std::from_range, rules | std::views::filter(is_border));
  if (borders.size() > kMostBorders) return;
  for (Box& rule : rules | std::views::filter(is_border)) {
    for (const auto end : {&Box::top, &Box::bottom}) {
      std::vector<Sample> near;
      for (const Box& other : borders)
        if (std::abs(other.*end - rule.*end) < em && y_overlap(other, rule) > 2 * em)
          near.push_back({other.*end});
      if (near.size() >= kFewestBorders) rule.*end = median(std::move(near));
    }
  }
}

// On shading, borders are often drawn in white.
std::vector<Box> light_rules(const cv::Mat& grey, const cv::Mat& background, std::span<const Fill> bands,
                             std::vector<Box> words, float em) {
  Box shaded;
  for (const Fill& band : bands) shaded = unite(shaded, band.box.grown(em, em));
  const cv::Rect area = cv::Rect(0, shaded.top, grey.cols, shaded.height()) & cv::Rect({}, grey.size());
  if (area.empty()) return {};
  const Transform from_area{.f = 1.F * area.y};
  std::ranges::transform(words, words.begin(), from_area.inverse());
  std::vector<Box> rules = find_ridges(~grey(area), ~background(area), words, em, kLightContrast);
  std::ranges::transform(rules, rules.begin(), from_area);
  return rules;
}

}  // namespace

void add_ruling(const cv::Mat& upright, PageContent& content) {
  if (content.runs.empty()) return;
  const float size = std::clamp<float>(usual_size(content), 1, std::min(upright.cols, upright.rows));
  const int factor = std::max(1, static_cast<int>(size / kWorkingEm));
  const float em = size / factor;
  std::vector<Box> words;
  words.reserve(content.runs.size());
  for (const Run& run : content.runs) words.push_back(run.box.scaled(1.0F / factor));

  // Whole multiples take OpenCV's fast path.
  const cv::Size reduced(upright.cols / factor, upright.rows / factor);
  cv::Mat grey = grey_of(upright(cv::Rect({}, reduced * factor))), paper;
  cv::resize(grey, grey, reduced, 0, 0, cv::INTER_AREA);
  const Background background = background_of(upright, size);
  cv::resize(grey_of(background.colors), paper, reduced, 0, 0, cv::INTER_NEAREST);

  std::vector<Fill> bands = find_bands(background, content.runs, size);
  content.fills.append_range(bands);
  for (Fill& band : bands) band.box = band.box.scaled(1.0F / factor);
  std::vector<Box> rules = find_ridges(grey, paper, words, em, factor > 1 ? kShrunkContrast : kDarkContrast);
  rules.append_range(light_rules(grey, paper, bands, std::move(words), em));
  level_ends(rules, em);
  for (const Box& rule : rules) {
    if (!is_texture(content, rule.scaled(factor), size)) content.rules.push_back(rule.scaled(factor));
  }
  join_letter_boxes(content, size);
  split_runs_at_rules(content);
}

}  // namespace bifolio::vision
