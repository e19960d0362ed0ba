#include "image/decode.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "image/header.h"
#include "image/heif.h"
#include "image/tiff.h"
#include "model/error.h"

namespace bifolio::image {
namespace {

constexpr int kWhite = 255, kGrey = 128, kBlack = 0;
constexpr int kTooLightForWhite = 200, kTooDarkForBlack = 70;
// A smaller share of an image's outlines is decoration, such as the highlight on a logo.
constexpr double kNotableShare = 0.15;

bool is_heif(Format format) { return format == Format::heic || format == Format::avif; }

cv::_InputArray as_array(std::string_view bytes) {
  return {reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size())};
}

void check_page(int page, std::size_t count) {
  if (page < 1 || page > count) fail(ErrorCode::bad_argument, "The image has no page {}.", page);
}

cv::Mat oriented(cv::Mat picture, int exif_orientation) {
  // Orientations 5 to 8 are 1 to 4 after a transposition.
  if (exif_orientation > 4) picture = picture.t();
  constexpr std::array kFlipCodes{1, -1, 0};
  if (const int flip = (exif_orientation - 1) % 4; flip > 0) cv::flip(picture, picture, kFlipCodes[flip - 1]);
  return picture;
}

cv::Mat decode_single(std::string_view bytes, Format format) {
  check_extent(declared_extent(bytes, format));
  std::vector<int> kinds;
  std::vector<std::vector<uchar>> metadata;
  cv::Mat stored = cv::imdecodeWithMetadata(as_array(bytes), kinds, metadata, cv::IMREAD_UNCHANGED);
  const auto exif = std::ranges::find(kinds, cv::IMAGE_METADATA_EXIF);
  if (stored.empty() || exif == kinds.end()) return stored;
  const std::vector<uchar>& block = metadata[exif - kinds.begin()];
  return oriented(stored, exif_orientation({reinterpret_cast<const char*>(block.data()), block.size()}));
}

cv::Mat decode_tiff(std::span<char> file, int page) {
  const std::string_view bytes(file);
  const std::vector<std::uint64_t> directories = tiff_directories(bytes);
  check_page(page, directories.size());
  start_tiff_at(directories[page - 1], file);
  const auto [extent, aspect] = first_tiff_page(bytes);
  const double wider = std::max(1.F, 1 / aspect), taller = std::max(1.F, aspect);
  check_extent({std::llround(extent.width * wider), std::llround(extent.height * taller)});

  std::vector<cv::Mat> decoded;
  cv::imdecodemulti(as_array(bytes), cv::IMREAD_UNCHANGED, decoded, {0, 1});
  if (decoded.empty()) return {};
  if (aspect != 1) cv::resize(decoded[0], decoded[0], {}, wider, taller);
  return decoded[0];
}

// Cameras and scanners store 10, 12 or 14 bits in 16, so white is taken from the values in use.
cv::Mat to_eight_bits(const cv::Mat& picture) {
  if (picture.depth() == CV_8U) return picture;
  const double peak = cv::norm(picture, cv::NORM_INF);
  const double white = picture.depth() == CV_16U
                           ? std::max(256U, std::bit_ceil(static_cast<unsigned>(peak) + 1)) - 1
                           : std::max(1.0, peak);
  cv::Mat scaled;
  picture.convertTo(scaled, CV_8U, kWhite / white);
  return scaled;
}

// The shade on which the shapes that border on transparency show. Outlines count, and not areas, so that
// lettering outweighs a solid panel.
int backdrop_for(const cv::Mat& bgra, const cv::Mat& alpha) {
  cv::Mat grey, inner;
  cv::cvtColor(bgra, grey, cv::COLOR_BGRA2GRAY);
  const cv::Mat solid = alpha > cv::norm(alpha, cv::NORM_INF) / 2;
  cv::erode(solid, inner, {});
  const cv::Mat outline = solid - inner;
  const double notable = kNotableShare * cv::countNonZero(outline);
  if (cv::countNonZero(outline & (grey > kTooLightForWhite)) <= notable) return kWhite;
  return cv::countNonZero(outline & (grey < kTooDarkForBlack)) <= notable ? kBlack : kGrey;
}

cv::Mat flattened(const cv::Mat& bgra) {
  cv::Mat alpha, bgr;
  cv::extractChannel(bgra, alpha, 3);
  cv::cvtColor(bgra, bgr, cv::COLOR_BGRA2BGR);
  double least = 0, most = 0;
  cv::minMaxLoc(alpha, &least, &most);
  // An alpha of zero throughout is a fourth channel that the writer left unused.
  if (least == kWhite || most == 0) return bgr;

  const int backdrop = backdrop_for(bgra, alpha);
  bgr.forEach<cv::Vec3b>([&](cv::Vec3b& pixel, const int* at) {
    const int opacity = alpha.at<uchar>(at);
    for (uchar& value : pixel.val) value = (value * opacity + backdrop * (kWhite - opacity)) / kWhite;
  });
  return bgr;
}

cv::Mat to_bgr(cv::Mat picture) {
  if (picture.channels() == 2) {
    std::vector<cv::Mat> planes;
    cv::split(picture, planes);
    cv::merge(std::vector{planes[0], planes[0], planes[0], planes[1]}, picture);
  }
  if (picture.channels() == 4) return flattened(picture);
  if (picture.channels() == 1) cv::cvtColor(picture, picture, cv::COLOR_GRAY2BGR);
  return picture;
}

cv::Mat decode_stored(std::span<char> file, Format format, int page) {
  if (format == Format::tiff) return decode_tiff(file, page);
  const std::string_view bytes(file);
  check_page(page, is_heif(format) ? heif_page_count(bytes) : 1);
  return is_heif(format) ? decode_heif(bytes, page) : decode_single(bytes, format);
}

}  // namespace

Document summary(std::string_view bytes) {
  const Format format = format_of(bytes);
  Document document{.format = std::string(name_of(format)), .unit = Unit::pixel, .page_count = 1};
  if (format == Format::tiff) {
    first_tiff_page(bytes);  // Without it the file is refused as a whole.
    document.page_count = static_cast<int>(tiff_directories(bytes).size());
  } else if (is_heif(format)) {
    document.page_count = heif_page_count(bytes);
  } else {
    check_extent(declared_extent(bytes, format));
  }
  return document;
}

cv::Mat decode(std::span<char> bytes, int page) {
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  const Format format = format_of(std::string_view(bytes));
  try {
    const cv::Mat stored = decode_stored(bytes, format, page);
    if (!stored.empty()) return to_bgr(to_eight_bits(stored));
  } catch (const cv::Exception& error) {
    if (error.code == cv::Error::StsNoMem) fail(ErrorCode::too_large, "The image does not fit in memory.");
  }
  fail(ErrorCode::damaged, "The {} image is damaged or cut short: its pixels cannot be decoded.",
       name_of(format));
}

}  // namespace bifolio::image
