#include "image/heif.h"

#include <memory>
#include <vector>

#include <libheif/heif.h>
#include <opencv2/imgproc.hpp>

#include "image/header.h"
#include "model/error.h"

namespace bifolio::image {
namespace {

template <class T, auto Release>
using Owned = std::unique_ptr<T, decltype([](T* pointer) { Release(pointer); })>;
using Container = Owned<heif_context, heif_context_free>;

void check(const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  fail(error.code == heif_error_Unsupported_feature ? ErrorCode::unsupported : ErrorCode::damaged,
       "The HEIC or AVIF image cannot be decoded: {}", error.message);
}

Container open_container(std::string_view bytes) {
  Container container(heif_context_alloc());
  check(heif_context_read_from_memory_without_copy(container.get(), bytes.data(), bytes.size(), nullptr));
  return container;
}

}  // namespace

int heif_page_count(std::string_view bytes) {
  return heif_context_get_number_of_top_level_images(open_container(bytes).get());
}

cv::Mat decode_heif(std::string_view bytes, int page) {
  const Container container = open_container(bytes);
  std::vector<heif_item_id> items(page);
  heif_context_get_list_of_top_level_image_IDs(container.get(), items.data(), page);

  Owned<heif_image_handle, heif_image_handle_release> item;
  check(heif_context_get_image_handle(container.get(), items.back(), std::out_ptr(item)));
  check_extent({heif_image_handle_get_width(item.get()), heif_image_handle_get_height(item.get())});

  const bool has_alpha = heif_image_handle_has_alpha_channel(item.get()) != 0;
  const Owned<heif_decoding_options, heif_decoding_options_free> options(heif_decoding_options_alloc());
  options->convert_hdr_to_8bit = 1;
  Owned<heif_image, heif_image_release> decoded;
  check(heif_decode_image(item.get(), std::out_ptr(decoded), heif_colorspace_RGB,
                          has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB,
                          options.get()));

  int stride = 0;
  std::uint8_t* rows = heif_image_get_plane(decoded.get(), heif_channel_interleaved, &stride);
  const cv::Mat rgb(heif_image_get_primary_height(decoded.get()), heif_image_get_primary_width(decoded.get()),
                    has_alpha ? CV_8UC4 : CV_8UC3, rows, stride);
  cv::Mat bgr;
  cv::cvtColor(rgb, bgr, has_alpha ? cv::COLOR_RGBA2BGRA : cv::COLOR_RGB2BGR);
  return bgr;
}

}  // namespace bifolio::image
