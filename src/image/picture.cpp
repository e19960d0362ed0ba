#include "image/picture.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "model/error.h"

namespace bifolio::image {
namespace {

constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
constexpr double kFontScale = 0.45;  // About 10 pixels high: the least that a vision model reads reliably.
constexpr int kLabelPadding = 2, kBaseline = 12, kTagHeight = 16;  // In pixels.
constexpr double kShrinkStep = 0.75;

cv::Scalar rgb(int hex) { return cv::Scalar(hex & 0xFF, hex >> 8 & 0xFF, hex >> 16); }

// All are dark enough to carry a white label.
cv::Scalar colour_of(BlockKind kind) {
  switch (kind) {
    case BlockKind::paragraph:
      return rgb(0x1565C0);
    case BlockKind::heading:
      return rgb(0xC62828);
    case BlockKind::list_item:
      return rgb(0x00838F);
    case BlockKind::table:
      return rgb(0x2E7D32);
    case BlockKind::code:
    case BlockKind::formula:
      return rgb(0x6A1B9A);
    case BlockKind::figure:
    case BlockKind::chart:
    case BlockKind::seal:
      return rgb(0xE65100);
    case BlockKind::caption:
    case BlockKind::footnote:
    case BlockKind::comment:
      return rgb(0x795548);
    default:
      return rgb(0x616161);
  }
}

cv::Scalar colour_of(const Overlay& overlay) {
  return overlay.is_rejected ? rgb(0xC2189B) : colour_of(overlay.kind);
}

cv::Size size_of_tag(const std::string& text) {
  int descent = 0;
  const cv::Size size = cv::getTextSize(text, kFont, kFontScale, 1, &descent);
  return {size.width + 2 * kLabelPadding, kTagHeight};
}

void write(cv::Mat& picture, const std::string& text, cv::Point corner, const cv::Scalar& colour) {
  cv::putText(picture, text, corner + cv::Point(kLabelPadding, kBaseline), kFont, kFontScale, colour, 1,
              cv::LINE_AA);
}

void draw_tag(cv::Mat& picture, const Overlay& overlay, cv::Point corner) {
  cv::rectangle(picture, {corner, size_of_tag(overlay.label)}, colour_of(overlay), cv::FILLED);
  write(picture, overlay.label, corner, cv::Scalar::all(255));
}

// Beside the box where the margin has room, so that it hides no text; otherwise above it. It gives way to the
// tags that are `taken`, by moving right.
cv::Rect place_tag(cv::Size size, cv::Point corner, int rows, std::span<const cv::Rect> taken) {
  cv::Rect tag(corner - (corner.x >= size.width ? cv::Point(size.width, 0) : cv::Point(0, size.height)),
               size);
  tag.y = std::max(0, std::min(tag.y, rows - size.height));
  const auto hides = [&](const cv::Rect& other) { return (other & tag).height > kLabelPadding; };
  for (auto other = std::ranges::find_if(taken, hides); other != taken.end();
       other = std::ranges::find_if(taken, hides))
    tag.x = other->br().x + 1;
  return tag;
}

void draw_dashed(cv::Mat& picture, cv::Point first, cv::Point last, const cv::Scalar& colour) {
  constexpr int kDash = 6;
  for (int x = first.x; x < last.x; x += 2 * kDash)
    for (const int y : {first.y, last.y}) cv::line(picture, {x, y}, {std::min(x + kDash, last.x), y}, colour);
  for (int y = first.y; y < last.y; y += 2 * kDash)
    for (const int x : {first.x, last.x}) cv::line(picture, {x, y}, {x, std::min(y + kDash, last.y)}, colour);
}

// On the right of the picture, in as many columns as it takes.
void add_legend(cv::Mat& picture, std::span<const Overlay* const> entries) {
  constexpr int kGap = 8, kRow = kTagHeight + kLabelPadding, kLeastRows = 20;
  const std::size_t rows = std::max(picture.rows / kRow, kLeastRows);
  for (std::size_t first = 0; first < entries.size(); first += rows) {
    const auto column = entries.subspan(first, std::min(rows, entries.size() - first));
    int tags = 0, texts = 0;
    for (const Overlay* entry : column) {
      tags = std::max(tags, size_of_tag(entry->label).width);
      texts = std::max(texts, size_of_tag(entry->legend).width);
    }
    cv::Point corner(picture.cols + kGap, 0);
    const int below = std::max<int>(0, kRow * std::ssize(column) - picture.rows);
    cv::copyMakeBorder(picture, picture, 0, below, 0, tags + texts + 3 * kGap, cv::BORDER_CONSTANT,
                       cv::Scalar::all(240));
    for (const Overlay* entry : column) {
      draw_tag(picture, *entry, corner);
      write(picture, entry->legend, corner + cv::Point(tags + kGap, 0), cv::Scalar::all(0));
      corner.y += kRow;
    }
  }
}

EncodedImage encode_as(const cv::Mat& picture, const std::string& type, const std::vector<int>& options) {
  std::vector<uchar> bytes;
  cv::imencode("." + type, picture, bytes, options);
  return {{bytes.begin(), bytes.end()}, "image/" + type, picture.cols, picture.rows};
}

}  // namespace

void draw(cv::Mat& picture, std::span<const Overlay> overlays, const Transform& to_pixels) {
  constexpr int kClear = 3;  // Pixels by which dashes keep clear of a block with the same box.
  const Box frame{0, 0, static_cast<float>(picture.cols), static_cast<float>(picture.rows)};
  std::vector<const Overlay*> labelled;
  std::vector<cv::Rect> tags;
  for (const Overlay& overlay : overlays) {
    // Sides that are out of view stay out of view.
    const Box box = intersect(frame.grown(2, 2), to_pixels(overlay.box).grown(1, 1));
    if (box.empty()) continue;
    const cv::Point first(cvFloor(box.left), cvFloor(box.top)), last(cvCeil(box.right), cvCeil(box.bottom));
    if (overlay.is_rejected)
      draw_dashed(picture, first - cv::Point(kClear, kClear), last + cv::Point(kClear, kClear),
                  colour_of(overlay));
    else
      cv::rectangle(picture, first, last, colour_of(overlay), overlay.label.empty() ? 1 : 2);
    if (overlay.label.empty()) continue;
    labelled.push_back(&overlay);
    // A rejected candidate often has a block's own box, so its tag takes the other side.
    const cv::Size size = size_of_tag(overlay.label);
    const int x =
        overlay.is_rejected ? std::min(last.x + kClear + size.width, picture.cols) : std::max(0, first.x);
    tags.push_back(place_tag(size, {x, first.y}, picture.rows, tags));
  }
  for (std::size_t i = 0; i < tags.size(); ++i) draw_tag(picture, *labelled[i], tags[i].tl());
  std::erase_if(labelled, [](const Overlay* overlay) { return overlay->legend.empty(); });
  add_legend(picture, labelled);
}

EncodedImage encode(const cv::Mat& picture, std::size_t max_bytes) {
  EncodedImage encoded = encode_as(picture, "png", {cv::IMWRITE_PNG_COMPRESSION, 2});
  if (max_bytes == 0 || encoded.bytes.size() <= max_bytes) return encoded;
  // Below these qualities, small print suffers less from shrinking than from the artefacts.
  for (cv::Mat shown = picture; std::min(shown.cols, shown.rows) > 2;
       cv::resize(shown, shown, {}, kShrinkStep, kShrinkStep, cv::INTER_AREA)) {
    for (const int quality : {85, 70, 50}) {
      encoded = encode_as(shown, "jpeg", {cv::IMWRITE_JPEG_QUALITY, quality});
      if (encoded.bytes.size() <= max_bytes) return encoded;
    }
  }
  fail(ErrorCode::too_large, "No picture of the page fits in {} bytes.", max_bytes);
}

}  // namespace bifolio::image
