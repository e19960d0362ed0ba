#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "image/header.h"

namespace bifolio::image {

struct TiffPage {
  Extent extent;
  float pixel_aspect = 1;  // A displayed pixel's height over its width. A fax's is about 2.
};

// Where the directory of each page lies. Thumbnails and masks are not pages.
std::vector<std::uint64_t> tiff_directories(std::string_view bytes);

// Rewrites the header, so that a decoder begins at this directory and parses none before it.
void start_tiff_at(std::uint64_t directory, std::span<char> bytes);

TiffPage first_tiff_page(std::string_view bytes);

}  // namespace bifolio::image
