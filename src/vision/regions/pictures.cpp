// What is left of a page once its words are masked. Straight edges are rules, frames and shaded panels;
// a picture is where the edges that remain lie close together. Its extent is then taken from all the ink that
// hangs together with them, which brings in the axes of a chart and the plain parts of a photograph.
#include "vision/regions/pictures.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr int kEm = 6;                // Pixels, at the scale where the work is done.
constexpr double kLongestSide = 700;  // Bounds the work on a page of tiny type.
constexpr float kFringe = 1.5f;       // Pixels around a word that its blurred edge reaches.
constexpr int kEdge = 26;             // Levels of grey. Paper grain and show-through have fewer.
constexpr int kStraight = 2 * kEm;
constexpr int kSmallestSide = 4 * kEm;
constexpr int kLeastDetail = 4 * kEm * kEm;  // Pixels of curved edge: one curve across a small chart.
constexpr float kPageShare = 0.7f;           // A picture this large is the scene that the text was seen in.
constexpr float kDetailedShare = 0.4f;       // Of a frame that is all one picture.
constexpr float kTextShare = 0.25f;          // Of a picture's area.
constexpr float kCorner = 0.12f;             // Of the shorter side of the page.
constexpr int kBars = 3;
constexpr int kThinnestBar = kEm - 1;
constexpr std::size_t kMostPictures = 200;

cv::Mat morphed(const cv::Mat& picture, cv::MorphTypes operation, int width, int height) {
  cv::Mat result;
  cv::morphologyEx(picture, result, operation,
                   cv::getStructuringElement(cv::MORPH_RECT, {width | 1, height | 1}));
  return result;
}

// Halving a sample keeps thin lines, at a fraction of the cost of averaging the whole picture.
cv::Mat grey_thumbnail(const cv::Mat& picture, cv::Size size) {
  cv::Mat sample, grey;
  cv::resize(picture, sample, size * 2, 0, 0, cv::INTER_NEAREST);
  cv::resize(grey_of(sample), grey, size, 0, 0, cv::INTER_AREA);
  return grey;
}

std::vector<cv::Rect> outer_boxes(const cv::Mat& mask) {
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Rect> boxes;
  boxes.reserve(outlines.size());
  for (const auto& outline : outlines) boxes.push_back(cv::boundingRect(outline));
  return boxes;
}

bool is_large(const cv::Rect& box) { return std::min(box.width, box.height) >= kSmallestSide; }

// What runs off the page at a corner is an ornament of the page, or the desk that the page was photographed
// on.
bool is_surround(const cv::Rect& box, cv::Size page) {
  std::array margins{box.x, box.y, page.width - box.br().x, page.height - box.br().y};
  std::ranges::sort(margins);
  return margins[0] < kEm && margins[1] < kCorner * std::min(page.width, page.height);
}

// Solid, wordless rectangles of one thickness that stand on one base. The bars of a chart
// have no curved edge, and need not touch anything.
std::vector<cv::Rect> find_bars(const cv::Mat& grey, const cv::Mat& words) {
  cv::Mat dark;
  cv::threshold(grey, dark, cv::mean(grey)[0] - kEdge, 255, cv::THRESH_BINARY_INV);
  std::vector<cv::Rect> blobs =
      outer_boxes(morphed(dark & ~words, cv::MORPH_OPEN, kThinnestBar, kThinnestBar));
  if (blobs.size() > kMostPictures) return {};
  std::erase_if(blobs, [&](const cv::Rect& blob) { return cv::countNonZero(dark(blob)) < blob.area() / 2; });

  std::vector<cv::Rect> charts;
  for (const bool upright : {true, false}) {
    const auto base = [&](const cv::Rect& bar) { return upright ? bar.br().y : bar.x; };
    const auto thickness = [&](const cv::Rect& bar) { return upright ? bar.width : bar.height; };
    const auto length = [&](const cv::Rect& bar) { return upright ? bar.height : bar.width; };
    for (const cv::Rect& longest : blobs) {
      cv::Rect chart = longest;
      int shorter = 0;
      for (const cv::Rect& bar : blobs) {
        if (std::abs(base(bar) - base(longest)) > 1 || std::abs(thickness(bar) - thickness(longest)) > 1)
          continue;
        shorter += length(bar) < length(longest) - kEm;
        chart |= bar;
      }
      if (shorter >= kBars - 1 && !std::ranges::contains(charts, chart)) charts.push_back(chart);
    }
  }
  return charts;
}

void merge_overlapping(std::vector<Region>& regions) {
  for (std::size_t i = 0; i < regions.size(); ++i)
    for (std::size_t j = 0; j < regions.size(); ++j) {
      if (i == j || regions[i].box.empty() || intersect(regions[i].box, regions[j].box).empty()) continue;
      regions[i].box = unite(regions[i].box, std::exchange(regions[j].box, {}));
    }
  std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
}

}  // namespace

std::vector<Region> find_pictures(const cv::Mat& upright, const PageContent& page, float em) {
  const float scale =
      std::min<double>({1, kEm / std::max(1.0f, em), kLongestSide / std::max(upright.cols, upright.rows)});
  const cv::Size size(upright.cols * scale, upright.rows * scale);
  if (!is_large({{}, size})) return {};
  const cv::Mat grey = grey_thumbnail(upright, size);

  cv::Mat words = cv::Mat::zeros(size, CV_8U);
  for (const Run& run : page.runs)
    words(pixels_of(run.box.grown(run.size / 2, run.size / 4).scaled(scale).grown(kFringe, kFringe), words)) =
        255;
  const cv::Mat all_edges = morphed(grey, cv::MORPH_GRADIENT, 3, 3) > kEdge;
  const cv::Mat edges = all_edges & ~words;
  // Dense texture is also full of long runs of edge, but it is thicker than a rule.
  const cv::Mat straight =
      (morphed(all_edges, cv::MORPH_OPEN, kStraight, 1) | morphed(all_edges, cv::MORPH_OPEN, 1, kStraight)) &
      ~morphed(edges, cv::MORPH_OPEN, kEm + 2, kEm + 2);
  const cv::Mat detail = edges & ~morphed(straight, cv::MORPH_DILATE, 3, 3);  // Scanned rules are ragged.

  const auto is_wordy = [&](const cv::Rect& box) {
    return cv::countNonZero(words(box)) > kTextShare * box.area();
  };
  const auto is_picture = [&](const cv::Rect& box) {
    return is_large(box) && !is_surround(box, size) && box.area() < kPageShare * size.area() &&
           !is_wordy(box);
  };
  const auto is_detailed = [&](const cv::Rect& box) {
    return cv::countNonZero(detail(box)) >= std::max(kLeastDetail, box.width + box.height);
  };
  std::vector<Region> regions;
  const auto add = [&](const cv::Rect& box) {
    if (regions.size() < kMostPictures)
      regions.push_back({.kind = Region::Kind::figure, .box = box_of(box).scaled(1 / scale)});
  };
  for (const cv::Rect& whole : outer_boxes(morphed(edges, cv::MORPH_CLOSE, kEm, kEm))) {
    if (!is_large(whole) || (is_surround(whole, size) && whole.area() < kPageShare * size.area())) continue;
    if (!is_detailed(whole)) continue;
    // A frame or a table may hold a picture, or a little stray ink, without being one.
    std::vector<cv::Rect> parts = outer_boxes(morphed(detail(whole), cv::MORPH_CLOSE, 2 * kEm, 2 * kEm));
    for (cv::Rect& part : parts) part += whole.tl();
    std::erase_if(parts, [&](const cv::Rect& part) { return !is_picture(part) || !is_detailed(part); });
    int covered = 0;
    for (const cv::Rect& part : parts) covered += part.area();
    if (is_picture(whole) && covered > kDetailedShare * whole.area()) parts = {whole};
    for (const cv::Rect& part : parts) add(part);
  }
  for (const cv::Rect& bars : find_bars(grey, words))
    if (is_picture(bars)) add(bars);
  merge_overlapping(regions);
  return regions;
}

}  // namespace bifolio::vision
