#include "pdf/loaded_page.h"

#include <cmath>
#include <cstring>

#include "model/error.h"

namespace bifolio::pdf {
namespace {

constexpr std::uint8_t kPaper = 0xFF;
constexpr float kFarthest = 1e8F;  // Pixels; well inside an int.

// `crop` is in user space, so its `top` is the lower edge of the sheet.
Transform display_transform(const Box& crop, int quarter_turns) {
  switch (quarter_turns) {
    case 1:
      return {0, 1, 1, 0, -crop.top, -crop.left};
    case 2:
      return {-1, 0, 0, 1, crop.right, -crop.top};
    case 3:
      return {0, -1, -1, 0, crop.bottom, crop.right};
    default:
      return {1, 0, 0, -1, -crop.left, crop.bottom};
  }
}

}  // namespace

LoadedPage::LoadedPage(pdfium::Document* document, int number, PageEntries entries)
    : handle_(FPDF_LoadPage(document, number - 1)), number_(number), entries_(std::move(entries)) {
  pdfium::Rect rect{};
  if (!handle_ || !FPDF_GetPageBoundingBox(handle(), &rect))
    fail(ErrorCode::damaged, "page {} is missing from the PDF or damaged", number);
  const Box crop = to_box(rect);
  if (crop.empty() || !std::isfinite(crop.area()))
    fail(ErrorCode::damaged, "page {} has no area: its crop box lies outside its media box", number);
  to_display_ =
      display_transform(crop, FPDFPage_GetRotation(handle())).then({.a = entries_.unit, .d = entries_.unit});
  const Box shown = to_display_(crop);
  bounds_ = {0, 0, shown.width(), shown.height()};
  // PDFium draws an annotation whatever its layer.
  for (const int index : entries_.hidden_annotations) {
    const OwnedAnnotation annotation(FPDFPage_GetAnnot(handle(), index));
    FPDFAnnot_SetFlags(annotation.get(), FPDFAnnot_GetFlags(annotation.get()) | pdfium::kFlagHidden);
  }
}

void LoadedPage::render(const Box& area, const Pixels& target, pdfium::Form* form) const {
  const OwnedBitmap bitmap =
      draw(area, target, pdfium::kBitmapBgr, Pixels::kChannels, pdfium::kRenderAnnotations);
  if (FPDFPage_GetAnnotCount(handle()) == 0) return;
  // Fields are drawn by another call, which takes the place of the whole page in pixels.
  const float x_scale = target.width / area.width(), y_scale = target.height / area.height();
  const auto whole = [](float pixels) {
    return static_cast<int>(std::lround(std::clamp(pixels, -kFarthest, kFarthest)));
  };
  FORM_OnAfterLoadPage(handle(), form);
  FPDF_FFLDraw(form, bitmap.get(), handle(), whole(-area.left * x_scale), whole(-area.top * y_scale),
               whole(bounds_.width() * x_scale), whole(bounds_.height() * y_scale), 0, 0);
  FORM_OnBeforeClosePage(handle(), form);
}

GrayImage LoadedPage::render_gray(const Box& area, float pixels_per_point, bool with_annotations) const {
  GrayImage image{.width = std::max(1, static_cast<int>(std::ceil(area.width() * pixels_per_point))),
                  .height = std::max(1, static_cast<int>(std::ceil(area.height() * pixels_per_point)))};
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  draw(area, {image.pixels.data(), image.width, image.height}, pdfium::kBitmapGray, 1,
       with_annotations ? pdfium::kRenderAnnotations : 0);
  return image;
}

OwnedBitmap LoadedPage::draw(const Box& area, const Pixels& target, int format, int channels,
                             int flags) const {
  OwnedBitmap bitmap(
      pdfium::FPDFBitmap_CreateEx(target.width, target.height, format, target.data, target.width * channels));
  if (!bitmap || area.empty())
    fail(ErrorCode::bad_argument, "cannot draw page {} in {} by {} pixels", number_, target.width,
         target.height);
  std::memset(target.data, kPaper, static_cast<std::size_t>(target.width) * target.height * channels);
  const float x_scale = target.width / area.width(), y_scale = target.height / area.height();
  const pdfium::Matrix matrix{x_scale * entries_.unit, 0, 0, y_scale * entries_.unit, -area.left * x_scale,
                              -area.top * y_scale};
  const pdfium::Rect clip{0, 0, static_cast<float>(target.width), static_cast<float>(target.height)};
  FPDF_RenderPageBitmapWithMatrix(bitmap.get(), handle(), &matrix, &clip, flags);
  return bitmap;
}

}  // namespace bifolio::pdf
