#include "image/header.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "image/fields.h"
#include "model/error.h"
#include "model/limits.h"

namespace bifolio::image {
namespace {

using namespace std::string_view_literals;

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t count) {
  return bytes.substr(std::min(offset, bytes.size()), count);
}

Extent jpeg_extent(std::string_view bytes) {
  const Fields fields{bytes};
  for (std::size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos;) {
    const auto marker = fields.at(at + 1, 1);
    const bool starts_frame = (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame) return {fields.at(at + 7, 2), fields.at(at + 5, 2)};
    const bool has_length = marker > 0x01 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
    at += has_length ? 2 + fields.at(at + 2, 2) : 1;
  }
  return {};
}

Extent webp_extent(const Fields& fields) {
  constexpr int kSideBits = 14, kSide = (1 << kSideBits) - 1;
  const std::string_view chunk = slice(fields.bytes, 12, 4);
  if (chunk == "VP8X") return {fields.at(24, 3) + 1, fields.at(27, 3) + 1};
  if (chunk == "VP8L") return {(fields.at(21, 4) & kSide) + 1, (fields.at(21, 4) >> kSideBits & kSide) + 1};
  return {fields.at(26, 2) & kSide, fields.at(28, 2) & kSide};
}

Extent bmp_extent(const Fields& fields) {
  constexpr int kOs2HeaderSize = 12;
  if (fields.at(14, 4) == kOs2HeaderSize) return {fields.at(18, 2), fields.at(20, 2)};
  // A negative height says that rows run from the top.
  return {fields.at(18, 4), std::abs(std::int64_t{static_cast<std::int32_t>(fields.at(22, 4))})};
}

}  // namespace

Format format_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return Format::png;
  if (bytes.starts_with("\xFF\xD8\xFF")) return Format::jpeg;
  if (bytes.starts_with("GIF8")) return Format::gif;
  if (bytes.starts_with("BM")) return Format::bmp;
  if (bytes.starts_with("RIFF") && slice(bytes, 8, 4) == "WEBP") return Format::webp;
  for (const auto magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (bytes.starts_with(magic)) return Format::tiff;
  }
  if (slice(bytes, 4, 4) == "ftyp") {
    const std::string_view brands = slice(bytes, 0, Fields{bytes}.at(0, 4));
    return brands.contains("avif") || brands.contains("avis") ? Format::avif : Format::heic;
  }
  fail(ErrorCode::unsupported, "This is not a PNG, JPEG, TIFF, WebP, GIF, BMP, AVIF or HEIC image.");
}

std::string_view name_of(Format format) {
  constexpr std::array kNames{"png", "jpeg", "tiff", "webp", "gif", "bmp", "avif", "heic"};
  return kNames[std::to_underlying(format)];
}

Extent declared_extent(std::string_view bytes, Format format) {
  const Fields big{bytes}, little{bytes, std::endian::little};
  switch (format) {
    case Format::png:
      return {big.at(16, 4), big.at(20, 4)};
    case Format::jpeg:
      return jpeg_extent(bytes);
    case Format::webp:
      return webp_extent(little);
    case Format::gif:
      return {little.at(6, 2), little.at(8, 2)};
    case Format::bmp:
      return bmp_extent(little);
    default:
      return {};
  }
}

void check_extent(Extent extent) {
  if (extent.width <= 0 || extent.height <= 0)
    fail(ErrorCode::damaged, "The image is damaged: it has no size.");
  if (extent.width > limits::kImagePixels / extent.height) {
    fail(ErrorCode::too_large,
         "The image is {} by {} pixels, over the limit of {} megapixels. Shrink or split it.", extent.width,
         extent.height, limits::kImagePixels / 1'000'000);
  }
}

int exif_orientation(std::string_view exif) {
  constexpr int kOrientationTag = 0x112, kEntrySize = 12;
  if (constexpr auto kPrefix = "Exif\0\0"sv; exif.starts_with(kPrefix)) exif.remove_prefix(kPrefix.size());
  const Fields fields{exif, exif.starts_with("II") ? std::endian::little : std::endian::big};
  const auto directory = fields.at(4, 4);
  for (int i = 0; i < fields.at(directory, 2); ++i) {
    const auto entry = directory + 2 + i * kEntrySize;
    const auto value = fields.at(entry + 8, 2);
    if (fields.at(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return 1;
}

}  // namespace bifolio::image
