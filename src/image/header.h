// What an image file says about itself before any pixel is decoded.
#pragma once

#include <cstdint>
#include <string_view>

namespace bifolio::image {

enum class Format : std::uint8_t { png, jpeg, tiff, webp, gif, bmp, avif, heic };

struct Extent {
  std::int64_t width = 0, height = 0;
};

// By content. Fails with `unsupported`.
Format format_of(std::string_view bytes);
std::string_view name_of(Format format);

// The size of a PNG, JPEG, WebP, GIF or BMP. The other formats have one for each page.
Extent declared_extent(std::string_view bytes, Format format);

// Fails with `too_large` above the pixel limit, and with `damaged` when there are no pixels.
void check_extent(Extent extent);

// The orientation tag of an EXIF block, from 1 (as stored) to 8; 1 when it has none.
int exif_orientation(std::string_view exif);

}  // namespace bifolio::image
