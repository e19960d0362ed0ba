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
constexpr int kLabelPadding = 2;
constexpr double kShrinkStep = 0.75;

// All are dark enough to carry a white label.
cv::Scalar colour_of(BlockKind kind) {
  const auto rgb = [](int hex) { return cv::Scalar(hex & 0xFF, hex >> 8 & 0xFF, hex >> 16); };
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

// Beside the box where the margin has room, so that it hides no text; otherwise above it.
void draw_label(cv::Mat& picture, const std::string& label, cv::Point corner, const cv::Scalar& colour) {
  int descent = 0;
  const cv::Size text = cv::getTextSize(label, kFont, kFontScale, 1, &descent);
  const cv::Size tag(text.width + 2 * kLabelPadding, text.height + descent + kLabelPadding);
  cv::Point at = corner - (corner.x >= tag.width ? cv::Point(tag.width, 0) : cv::Point(0, tag.height));
  at.y = std::max(0, std::min(at.y, picture.rows - tag.height));
  cv::rectangle(picture, {at, tag}, colour, cv::FILLED);
  cv::putText(picture, label, at + cv::Point(kLabelPadding, kLabelPadding + text.height), kFont, kFontScale,
              cv::Scalar::all(255), 1, cv::LINE_AA);
}

EncodedImage encode_as(const cv::Mat& picture, const std::string& type, const std::vector<int>& options) {
  std::vector<uchar> bytes;
  cv::imencode("." + type, picture, bytes, options);
  return {{bytes.begin(), bytes.end()}, "image/" + type, picture.cols, picture.rows};
}

}  // namespace

void draw(cv::Mat& picture, std::span<const Overlay> overlays, const Transform& to_pixels) {
  const Box frame{0, 0, static_cast<float>(picture.cols), static_cast<float>(picture.rows)};
  for (const bool labelled : {false, true}) {
    for (const Overlay& overlay : overlays) {
      // Sides that are out of view stay out of view.
      const Box box = intersect(frame.grown(2, 2), to_pixels(overlay.box).grown(1, 1));
      if (overlay.label.empty() == labelled || box.empty()) continue;
      const cv::Point corner(cvFloor(box.left), cvFloor(box.top));
      const cv::Scalar colour = colour_of(overlay.kind);
      cv::rectangle(picture, corner, {cvCeil(box.right), cvCeil(box.bottom)}, colour, labelled ? 2 : 1);
      if (labelled) draw_label(picture, overlay.label, {std::max(0, corner.x), corner.y}, colour);
    }
  }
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
