#pragma once

#include <string_view>
#include <vector>

#include "image/header.h"

namespace bifolio::image {

struct TiffPage {
  int directory = 0;
  Extent extent;
  float pixel_aspect = 1;  // A displayed pixel's height over its width. A fax's is about 2.
};

// Thumbnails and masks are not pages.
std::vector<TiffPage> tiff_pages(std::string_view bytes);

}  // namespace bifolio::image
