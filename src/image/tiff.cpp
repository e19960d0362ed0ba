// Pages are decoded one by one, and libtiff takes long over each directory that it passes. So the chain of
// directories is followed here, and libtiff sees only the one that is wanted.
#include "image/tiff.h"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <unordered_set>

#include <tiffio.h>

#include "image/fields.h"
#include "model/error.h"
#include "model/limits.h"

namespace bifolio::image {
namespace {

// No scanner's pixels are further from square, so a larger ratio is a mistake in the file.
constexpr float kMaxPixelAspect = 4.5;
constexpr std::uint64_t kMostEntries = 4096;  // In a directory that libtiff accepts.

// BigTIFF differs only in the widths of its numbers.
struct Structure {
  Fields fields;
  bool is_big;
  int offset_size = is_big ? 8 : 4;  // Also the place of the first offset, in the header.
  int count_size = is_big ? 8 : 2;
  int entry_size = 4 + 2 * offset_size;  // A tag, a type, a count and a value.

  explicit Structure(std::string_view bytes)
      : fields{bytes, bytes.starts_with("II") ? std::endian::little : std::endian::big},
        is_big(fields.at(2, 2) == TIFF_VERSION_BIG) {}

  bool is_page(std::uint64_t entries, std::uint64_t end) const {
    for (std::uint64_t entry = entries; entry < end; entry += entry_size) {
      if (fields.at(entry, 2) != TIFFTAG_SUBFILETYPE) continue;
      const int size = fields.at(entry + 2, 2) == TIFF_SHORT ? 2 : 4;
      return (fields.at(entry + 4 + offset_size, size) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0;
    }
    return true;
  }
};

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

std::vector<std::uint64_t> tiff_directories(std::string_view bytes) {
  const Structure file(bytes);
  std::vector<std::uint64_t> pages;
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t directory = file.fields.at(file.offset_size, file.offset_size);
  while (directory != 0 && seen.insert(directory).second) {
    if (seen.size() > limits::kPages)
      fail(ErrorCode::too_large, "The TIFF image has more than {} pages. Split it.", limits::kPages);
    const std::uint64_t count = file.fields.at(directory, file.count_size);
    const std::uint64_t entries = directory + file.count_size, end = entries + count * file.entry_size;
    const bool is_damaged = count == 0 || count > kMostEntries || end > bytes.size();
    // A page that was promised is listed, so that reading it reports the damage.
    if (is_damaged || pages.empty() || file.is_page(entries, end)) pages.push_back(directory);
    directory = is_damaged ? 0 : file.fields.at(end, file.offset_size);
  }
  return pages;
}

void start_tiff_at(std::uint64_t directory, std::span<char> bytes) {
  const Structure file({bytes.data(), bytes.size()});
  if (std::ssize(bytes) < 2L * file.offset_size) return;
  const std::span<char> first = bytes.subspan(file.offset_size, file.offset_size);
  for (int i = 0; i < file.offset_size; ++i) first[i] = static_cast<char>(directory >> 8 * i);
  if (file.fields.order == std::endian::big) std::ranges::reverse(first);
}

TiffPage first_tiff_page(std::string_view bytes) {
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
  Stream stream{bytes};
  const auto close = [](thandle_t) { return 0; };
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(
      TIFFClientOpen("", "rm", &stream, read_stream, read_stream, seek_stream, close, stream_size, nullptr,
                     nullptr),
      TIFFClose);
  if (!file)
    fail(ErrorCode::damaged, "The TIFF image is damaged or cut short: its directory cannot be read.");
  return {{field(file.get(), TIFFTAG_IMAGEWIDTH, 0U), field(file.get(), TIFFTAG_IMAGELENGTH, 0U)},
          pixel_aspect(file.get())};
}

}  // namespace bifolio::image
