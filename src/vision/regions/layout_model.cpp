#include "vision/regions/layout_model.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <opencv2/imgproc.hpp>

#include "model/error.h"

namespace bifolio::vision {
namespace {

constexpr int kSide = 800;
constexpr float kLeastScore = 0.5f;
constexpr float kSameRegion = 0.6f, kSameAcrossClasses = 0.98f;  // Intersection over union.

// A row of the first output.
struct Detection {
  float label, score;
  Box box;
  float rank;
};
constexpr std::size_t kColumns = 7;

// Nothing for a class that lies inside other regions, beside them or around them.
std::optional<Region::Kind> kind_of(int label) {
  using enum Region::Kind;
  constexpr std::optional<Region::Kind> kKinds[] = {text /* abstract */,
                                                    text /* algorithm */,
                                                    text /* aside */,
                                                    chart,
                                                    text /* contents */,
                                                    formula,
                                                    title,
                                                    caption,
                                                    footer,
                                                    footer /* its image */,
                                                    footnote,
                                                    {} /* formula number */,
                                                    header,
                                                    header /* its image */,
                                                    figure,
                                                    {} /* inline formula */,
                                                    page_number,
                                                    heading,
                                                    {} /* reference list */,
                                                    text /* reference */,
                                                    seal,
                                                    table,
                                                    text,
                                                    text /* vertical */,
                                                    caption /* a figure's note */};
  return label >= 0 && label < std::ssize(kKinds) ? kKinds[label] : std::nullopt;
}

float overlap(const Box& a, const Box& b) {
  const float shared = intersect(a, b).area();
  return shared / (a.area() + b.area() - shared);
}

std::vector<Detection> decode(const Tensor& rows, const Box& frame) {
  if (rows.shape.empty() || rows.shape.back() != kColumns)
    fail(ErrorCode::unavailable, "the layout model does not give rows of {} numbers", kColumns);
  std::vector<Detection> found;
  for (const auto row : std::views::chunk(rows.values, kColumns)) {
    if (!std::ranges::all_of(row, [](float value) { return std::abs(value) < 1e9f; })) continue;
    const Box box = intersect({row[2], row[3], row[4], row[5]}, frame);
    if (row[1] > kLeastScore && !box.empty()) found.push_back({row[0], row[1], box, row[6]});
  }
  std::ranges::stable_sort(found, std::greater{}, &Detection::score);
  std::vector<Detection> kept;
  for (const Detection& next : found) {
    const auto repeats = [&](const Detection& better) {
      return overlap(better.box, next.box) > (better.label == next.label ? kSameRegion : kSameAcrossClasses);
    };
    if (std::ranges::none_of(kept, repeats)) kept.push_back(next);
  }
  std::ranges::stable_sort(kept, {}, &Detection::rank);
  return kept;
}

}  // namespace

std::vector<Region> detect_layout(const cv::Mat& picture, Network& network) {
  cv::Mat square;
  cv::resize(picture, square, {kSide, kSide}, 0, 0, cv::INTER_CUBIC);
  cv::cvtColor(square, square, cv::COLOR_BGR2RGB);
  const float width = picture.cols, height = picture.rows;
  const Tensor inputs[] = {
      {{1, 2}, {kSide, kSide}}, to_tensor(square, {}), {{1, 2}, {kSide / height, kSide / width}}};
  std::vector<Detection> detections;
  network.visit(inputs, [&](std::span<const TensorView> outputs) {  // The masks are large, and not needed.
    detections = decode({outputs[0].shape, {outputs[0].values.begin(), outputs[0].values.end()}},
                        {0, 0, width, height});
  });

  std::vector<Region> regions;
  for (const Detection& found : detections)
    if (const auto kind = kind_of(found.label))
      regions.push_back({*kind, found.box, found.score, static_cast<int>(regions.size())});

  return regions;
}

}  // namespace bifolio::vision
