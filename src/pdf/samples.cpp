#include "pdf/samples.h"

#include <climits>
#include <optional>

namespace bifolio::pdf {
namespace {

// `shade(row, x)` reads one pixel of a row of bytes.
GrayImage sample_rows(const std::uint8_t* rows, std::size_t stride, float width, float height, float step,
                      auto shade) {
  GrayImage gray{.width = static_cast<int>(width / step), .height = static_cast<int>(height / step)};
  gray.pixels.resize(static_cast<std::size_t>(gray.width) * gray.height);
  std::vector<std::size_t> columns(gray.width);
  for (int x = 0; x < gray.width; ++x) columns[x] = static_cast<std::size_t>(x * step);
  std::uint8_t* out = gray.pixels.data();
  for (int y = 0; y < gray.height; ++y) {
    const std::uint8_t* row = rows + static_cast<std::size_t>(y * step) * stride;
    for (const std::size_t column : columns) *out++ = shade(row, column);
  }
  return gray;
}

bool is_deflated(pdfium::Object* image) {
  return FPDFImageObj_GetImageFilterCount(image) == 1 &&
         fetch<char>(pdfium::FPDFImageObj_GetImageFilter, image, 0) == "FlateDecode";
}

// Line art and scans in black and white have many pixels, and a bitmap would give each bit a byte.
std::optional<GrayImage> sample_bits(pdfium::Object* image, const LoadedPage& page, float step) {
  pdfium::ImageMetadata stored{};
  if (!is_deflated(image) || !FPDFImageObj_GetImageMetadata(image, page.handle(), &stored) ||
      stored.bits_per_pixel != 1)
    return {};
  const std::size_t stride = (stored.width + CHAR_BIT - 1) / CHAR_BIT, size = stride * stored.height;
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(size);
  if (FPDFImageObj_GetImageDataDecoded(image, rows.get(), size) != size) return {};
  return sample_rows(rows.get(), stride, stored.width, stored.height, step,
                     [](const std::uint8_t* row, std::size_t x) {
                       return (row[x / CHAR_BIT] << x % CHAR_BIT & 0x80) != 0 ? 0xFF : 0;
                     });
}

}  // namespace

GrayImage sample_image(pdfium::Object* image, const LoadedPage& page, float step) {
  if (std::optional<GrayImage> gray = sample_bits(image, page, step)) return std::move(*gray);
  const OwnedBitmap bitmap(FPDFImageObj_GetBitmap(image));
  if (!bitmap) return {};
  const int format = FPDFBitmap_GetFormat(bitmap.get());
  const int channels = format == pdfium::kBitmapGray ? 1 : (format == pdfium::kBitmapBgr ? 3 : 4);
  // Green stands in for brightness.
  const auto* green = static_cast<const std::uint8_t*>(FPDFBitmap_GetBuffer(bitmap.get())) + (channels > 1);
  return sample_rows(green, FPDFBitmap_GetStride(bitmap.get()), FPDFBitmap_GetWidth(bitmap.get()),
                     FPDFBitmap_GetHeight(bitmap.get()), step,
                     [channels](const std::uint8_t* row, std::size_t x) { return row[x * channels]; });
}

}  // namespace bifolio::pdf
