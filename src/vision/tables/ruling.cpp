#include "vision/tables/ruling.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "vision/tables/bands.h"
#include "vision/tables/ridges.h"
#include "vision/tables/split_runs.h"

namespace bifolio::vision {
namespace {

constexpr float kWorkingEm = 12;  // Pixels. Shrunk to less, a hairline fades into the paper.

float median_size(const std::vector<Run>& runs) {
  std::vector<float> sizes;
  for (const Run& run : runs) sizes.push_back(run.size);
  const auto median = sizes.begin() + sizes.size() / 2;
  std::ranges::nth_element(sizes, median);
  return *median;
}

}  // namespace

void add_ruling(const cv::Mat& upright, PageContent& content) {
  if (content.runs.empty()) return;
  const float em = std::clamp<float>(median_size(content.runs), 1, std::min(upright.cols, upright.rows));
  const int factor = std::max(1, static_cast<int>(em / kWorkingEm));
  cv::Mat colors = upright, grey;
  if (factor > 1) {
    // Whole multiples take OpenCV's fast path.
    const cv::Size size(upright.cols / factor, upright.rows / factor);
    cv::resize(upright(cv::Rect({}, size * factor)), colors, size, 0, 0, cv::INTER_AREA);
  }
  cv::cvtColor(colors, grey, cv::COLOR_BGR2GRAY);
  std::vector<Box> words;
  for (const Run& run : content.runs) words.push_back(run.box.scaled(1.0F / factor));

  const std::vector<Fill> bands = find_bands(colors, words, em / factor);
  std::vector<Box> rules = find_ridges(grey, words, em / factor);
  // On shading, borders are often drawn in white.
  Box shaded;
  for (const Fill& band : bands) shaded = unite(shaded, band.box);
  if (!shaded.empty()) {
    for (const Box& rule : find_ridges(~grey, words, em / factor)) {
      const auto borders = [&](const Fill& band) {
        return band.box.grown(em / factor / 2, em / factor / 2).contains(rule.center());
      };
      if (std::ranges::any_of(bands, borders)) rules.push_back(rule);
    }
  }
  for (const Fill& band : bands) content.fills.push_back({band.box.scaled(factor), band.color});
  for (const Box& rule : rules) content.rules.push_back(rule.scaled(factor));
  split_runs_at_rules(content);
}

}  // namespace bifolio::vision
