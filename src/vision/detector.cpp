// The network marks the core of each line of text, and its time grows with the pixels that it is shown. It
// does as well on lines 16 pixels high as on larger ones, so the picture is scaled by the size of its type,
// which is first guessed from the ink and then checked against the lines that were found. The scaled picture
// goes through in overlapping bands, one to a core, which also bounds the memory for a picture of any size.
#include "vision/detector.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "model/error.h"
#include "vision/pixels.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

// These are in the pixels that the network sees.
constexpr float kIdealLine = 17;
constexpr float kSmallestLine = 11.5F;
constexpr float kLargestLine = 80;
constexpr float kIdealLetter = 9;  // The height of an "x" in an ideal line.
constexpr float kUsualSide = 768;  // Of the short side of a page of ordinary type.
constexpr int kBandHeight = 320;
constexpr int kBandWidth = 2048;
constexpr int kOverlap = 32;
constexpr int kMargin = 8;  // Text that touches the edge of the picture is found badly.
constexpr double kMaxPixels = 32e6;

constexpr float kMaxEnlargement = 4;
constexpr int kFaintestInk = 12;  // In grey levels from its surroundings.
constexpr float kSmallPrintShare = 0.2F;

cv::Mat resized(const cv::Mat& picture, cv::Size size) {
  // Halving is the fast case of area averaging, and what is left after it is too little to alias.
  cv::Mat result = picture;
  while (result.cols * 2 >= size.width * 3 && result.rows * 2 >= size.height * 3 &&
         result.cols >= 2 * size.width) {
    cv::resize(result({0, 0, result.cols & ~1, result.rows & ~1}), result, {}, 0.5, 0.5, cv::INTER_AREA);
  }
  cv::resize(result, result, size);
  return result;
}

// The height of the smaller letters, from the outlines of the ink; 0 when there are none.
float small_letter_height(const cv::Mat& picture, float scale) {
  constexpr int kSurroundings = 25, kLeastLetter = 3;
  cv::Mat ink = resized(grey_of(picture), {cvCeil(picture.cols * scale), cvCeil(picture.rows * scale)});
  cv::adaptiveThreshold(ink, ink, 1, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY_INV, kSurroundings,
                        2 * kFaintestInk);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(ink, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::vector<Sample> heights;
  for (const auto& outline : outlines) {
    const cv::Rect box = cv::boundingRect(outline);
    const bool is_hole = cv::contourArea(outline, true) > 0;
    if (is_hole || std::min(box.width, box.height) < kLeastLetter) continue;
    // Specks are many, and frames are large; neither may outweigh the letters.
    heights.push_back({box.height / scale, 1.F * std::min(box.area(), kSurroundings * kSurroundings)});
  }
  return quantile(std::move(heights), kSmallPrintShare);
}

float first_scale(const cv::Mat& picture, float limit) {
  // A larger picture has both more text across it and more pixels to a letter.
  const float usual = std::min<float>(limit, std::sqrt(kUsualSide / std::min(picture.cols, picture.rows)));
  const float letter = small_letter_height(picture, std::min(1.F, usual));
  return letter > 0 ? std::min<float>(usual, kIdealLetter / letter) : usual;
}

// How one side of the scaled picture is divided. Few sizes of band occur, since a runtime prepares its
// kernels anew for each; the picture is stretched a little to fill them.
struct Axis {
  int content = 0, padded = 0;
  int band = 0, count = 0;

  Axis(float wanted, int largest_band) {
    constexpr float kMaxShrink = 0.92F, kMaxStretch = 1.12F;
    const int least = cvCeil(wanted * kMaxShrink) + 2 * kMargin, step = least > 512 ? 128 : 64;
    band = std::min(largest_band, (least + step - 1) / step * step);
    count = std::max(1, cvCeil(1.F * (least - kOverlap) / (band - kOverlap)));
    content = std::min(count * (band - kOverlap) + kOverlap - 2 * kMargin, cvCeil(wanted * kMaxStretch));
    padded = std::max(band, content + 2 * kMargin);
  }

  int margin() const { return (padded - content) / 2; }
  int start(int i) const {
    return count == 1 ? 0 : static_cast<int>(std::int64_t{padded - band} * i / (count - 1));
  }
  // Where band i takes over from the one before: in the middle of their overlap.
  int seam(int i) const { return i == 0 ? 0 : i == count ? padded : (start(i - 1) + band + start(i)) / 2; }
};

// The median along the edges.
cv::Scalar paper_colour(const cv::Mat& picture) {
  cv::Scalar colour;
  for (int channel = 0; channel < 3; ++channel) {
    std::vector<Sample> edge;
    constexpr int kSamples = 64;
    for (int i = 0; i < kSamples; ++i) {
      const int x = picture.cols * i / kSamples, y = picture.rows * i / kSamples;
      for (const cv::Point at : {cv::Point(x, 0), {x, picture.rows - 1}, {0, y}, {picture.cols - 1, y}}) {
        edge.push_back({1.F * picture.at<cv::Vec3b>(at)[channel]});
      }
    }
    colour[channel] = median(std::move(edge));
  }
  return colour;
}

bool is_blank(const cv::Mat& band) {
  const cv::Scalar first = band.at<cv::Vec3b>(0, 0), reach = cv::Scalar::all(kFaintestInk);
  cv::Mat alike;
  cv::inRange(band, first - reach, first + reach, alike);
  return cv::countNonZero(alike) == band.total();
}

std::vector<FoundLine> detect_at(float scale, const cv::Mat& picture, Network& network, ThreadPool& pool,
                                 const std::stop_token& stop) {
  const Axis across(picture.cols * scale, kBandWidth), down(picture.rows * scale, kBandHeight);
  const cv::Rect content(across.margin(), down.margin(), across.content, down.content);
  cv::Mat scaled(down.padded, across.padded, CV_8UC3, paper_colour(picture));
  resized(picture, content.size()).copyTo(scaled(content));

  cv::Mat likelihood = cv::Mat::zeros(scaled.size(), CV_8U);
  const auto run_band = [&](std::size_t index) {
    const int column = index % across.count, row = index / across.count;
    const cv::Rect band(across.start(column), down.start(row), across.band, down.band);
    const cv::Rect kept(cv::Point(across.seam(column), down.seam(row)),
                        cv::Point(across.seam(column + 1), down.seam(row + 1)));
    if (is_blank(scaled(band))) return;
    const Tensor input = to_tensor(scaled(band), kImageNet);
    network.visit({&input, 1}, [&](std::span<const TensorView> outputs) {
      const std::span<const float> values = outputs.front().values;
      if (values.size() != band.area())
        fail(ErrorCode::unavailable, "The model chosen to find lines is no detector.");
      const cv::Mat map(band.size(), CV_32F, const_cast<float*>(values.data()));
      map(kept - band.tl()).convertTo(likelihood(kept), CV_8U, 255);
    });
  };
  pool.for_each(std::size_t{1} * across.count * down.count, run_band, stop);

  const Transform to_picture = Transform{.e = -1.F * content.x, .f = -1.F * content.y}.then(
      {.a = 1.F * picture.cols / content.width, .d = 1.F * picture.rows / content.height});
  return lines_in(likelihood, to_picture);
}

}  // namespace

std::vector<FoundLine> detect_lines(const cv::Mat& picture, Network& network, ThreadPool& pool, int max_side,
                                    const std::stop_token& stop) {
  float limit = std::min<float>(kMaxEnlargement, std::sqrt(kMaxPixels / picture.total()));
  if (max_side > 0) limit = std::min(limit, 1.F * max_side / std::max(picture.cols, picture.rows));
  const float scale = first_scale(picture, limit);
  std::vector<FoundLine> lines = detect_at(scale, picture, network, pool, stop);
  if (lines.empty()) return lines;

  std::vector<Sample> heights;
  heights.reserve(lines.size());
  for (const auto& [rect, core] : lines) {
    // A sliver of a rule or a pattern would otherwise count for more than a line.
    heights.push_back({1.F * rect.height, 1.F * rect.length});
  }
  const float small_line = quantile(std::move(heights), kSmallPrintShare);
  const float better = std::min<float>(limit, kIdealLine / small_line);
  // A second pass has to be worth its time, which it is not when the limit leaves little to gain.
  const bool too_small = better >= scale * kIdealLine / kSmallestLine,
             too_large = small_line * scale > kLargestLine;
  if (!too_small && !too_large) return lines;
  return detect_at(too_small ? better : 2 * better, picture, network, pool, stop);
}

}  // namespace bifolio::vision
