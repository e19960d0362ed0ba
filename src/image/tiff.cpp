#include "image/tiff.h"

#include <algorithm>
#include <cstdio>
#include <memory>

#include <tiffio.h>

#include "model/error.h"
#include "model/limits.h"

namespace bifolio::image {
namespace {

// No scanner's pixels are further from square, so a larger ratio is a mistake in the file.
constexpr float kMaxPixelAspect = 4.5;

struct Stream {
  std::string_view bytes;
  toff_t position = 0;
};

tmsize_t read_stream(thandle_t handle, void* target, tmsize_t count) {
  auto& [bytes, position] = *static_cast<Stream*>(handle);
  if (position >= bytes.size()) return 0;
  const std::size_t copied = bytes.copy(static_cast<char*>(target), count, position);
  position += copied;
  return static_cast<tmsize_t>(copied);
}

toff_t seek_stream(thandle_t handle, toff_t offset, int whence) {
  auto& [bytes, position] = *static_cast<Stream*>(handle);
  return position = offset + (whence == SEEK_CUR ? position : whence == SEEK_END ? bytes.size() : 0);
}

toff_t stream_size(thandle_t handle) { return static_cast<Stream*>(handle)->bytes.size(); }

template <class T>
T field(TIFF* file, std::uint32_t tag, T fallback) {
  TIFFGetField(file, tag, &fallback);
  return fallback;
}

float pixel_aspect(TIFF* file) {
  const float aspect = field(file, TIFFTAG_XRESOLUTION, 1.F) / field(file, TIFFTAG_YRESOLUTION, 1.F);
  if (!(aspect < kMaxPixelAspect && aspect > 1 / kMaxPixelAspect)) return 1;
  const bool transposed = field<std::uint16_t>(file, TIFFTAG_ORIENTATION, 1) >= ORIENTATION_LEFTTOP;
  return transposed ? 1 / aspect : aspect;
}

}  // namespace

std::vector<TiffPage> tiff_pages(std::string_view bytes) {
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
  Stream stream{bytes};
  const auto close = [](thandle_t) { return 0; };
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(
      TIFFClientOpen("", "rm", &stream, read_stream, read_stream, seek_stream, close, stream_size, nullptr,
                     nullptr),
      TIFFClose);
  if (!file) fail(Fault::damaged, "The TIFF image is damaged or cut short: its directory cannot be read.");

  std::vector<TiffPage> pages;
  for (int directory = 0; directory < limits::kPages; ++directory) {
    const auto kind = field(file.get(), TIFFTAG_SUBFILETYPE, 0U);
    if (directory == 0 || (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
      const Extent extent{field(file.get(), TIFFTAG_IMAGEWIDTH, 0U),
                          field(file.get(), TIFFTAG_IMAGELENGTH, 0U)};
      pages.push_back({directory, extent, pixel_aspect(file.get())});
    }
    if (TIFFLastDirectory(file.get())) return pages;
    if (!TIFFReadDirectory(file.get())) {
      // The page that was promised is listed without a size, so that reading it reports the damage.
      pages.push_back({directory + 1});
      return pages;
    }
  }
  fail(Fault::too_large, "The TIFF image has more than {} pages. Split it.", limits::kPages);
}

}  // namespace bifolio::image
