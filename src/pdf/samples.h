#pragma once

#include "pdf/loaded_page.h"

namespace bifolio::pdf {

// Every `step`th pixel of an image as it is stored, without its clip, turn or mask. Ink may come out as
// either the dark or the light shade. Empty if the image cannot be decoded.
GrayImage sample_image(pdfium::Object* image, const LoadedPage& page, float step);

}  // namespace bifolio::pdf
