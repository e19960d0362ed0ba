#include "vision/oriented_rect.h"

#include <cmath>
#include <numbers>

#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

// OpenCV warps only pictures whose sides fit in 16 bits, so long ones go piece by piece.
constexpr int kPiece = 8192;
constexpr int kKernelReach = 3;

bool is_square_to_axes(float degrees) { return std::fmod(degrees, 90.F) == 0; }

}  // namespace

Transform rotation(float degrees) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  float cosine = std::cos(radians), sine = std::sin(radians);
  if (is_square_to_axes(degrees)) cosine = std::round(cosine), sine = std::round(sine);
  return {cosine, sine, -sine, cosine};
}

int quarter_turns(float degrees) { return static_cast<int>(std::lround(degrees / 90)) & 3; }

Transform OrientedRect::to_picture() const {
  Transform placed = Transform{.e = -length / 2.F, .f = -height / 2.F}
                         .then(rotation(angle))
                         .then({.e = center.x, .f = center.y});
  // On whole pixels, nothing is blurred.
  if (is_square_to_axes(angle)) placed.e = std::round(placed.e), placed.f = std::round(placed.f);
  return placed;
}

Quad OrientedRect::quad() const { return to_picture()(corners({0, 0, 1.F * length, 1.F * height})); }

OrientedRect OrientedRect::turned(int quarters) const {
  const bool swaps = quarters % 2 != 0;
  return {center, swaps ? height : length, swaps ? length : height, angle + 90.F * quarters};
}

cv::Mat resample(const cv::Mat& picture, const Transform& to_picture, cv::Size size, int interpolation) {
  const cv::Rect whole({}, picture.size());
  cv::Mat result(size, picture.type());
  for (int y = 0; y < size.height; y += kPiece) {
    for (int x = 0; x < size.width; x += kPiece) {
      const cv::Rect piece = cv::Rect(x, y, kPiece, kPiece) & cv::Rect({}, size);
      const Box seen = to_picture(Box{1.F * x, 1.F * y, 1.F * piece.br().x, 1.F * piece.br().y})
                           .grown(kKernelReach, kKernelReach);
      const cv::Point first(std::clamp(cvFloor(seen.left), 0, whole.width - 1),
                            std::clamp(cvFloor(seen.top), 0, whole.height - 1));
      const cv::Rect source = cv::Rect(first, cv::Size(cvCeil(seen.width()), cvCeil(seen.height()))) & whole;
      // OpenCV counts from the centres of pixels, and a Transform from their corners.
      const Transform map = Transform{.e = x + 0.5F, .f = y + 0.5F}
                                .then(to_picture)
                                .then({.e = -first.x - 0.5F, .f = -first.y - 0.5F});
      cv::warpAffine(picture(source), result(piece), cv::Matx23f(map.a, map.c, map.e, map.b, map.d, map.f),
                     piece.size(), interpolation | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
    }
  }
  return result;
}

cv::Mat crop(const cv::Mat& picture, const OrientedRect& rect) {
  const Transform to_picture = rect.to_picture();
  const cv::Rect area(cvRound(to_picture.e), cvRound(to_picture.f), rect.length, rect.height);
  if (rect.angle == 0 && (area & cv::Rect({}, picture.size())) == area) return picture(area);
  return resample(picture, to_picture, area.size(),
                  is_square_to_axes(rect.angle) ? cv::INTER_NEAREST : cv::INTER_CUBIC);
}

}  // namespace bifolio::vision
