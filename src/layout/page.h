#pragma once

#include "layout/layout.h"
#include "layout/markers.h"

namespace bifolio::layout {

// As `lay_out`, for a page that may be a picture on another, with a caption there.
Page lay_out_page(const PageContent& content, Explain explain, Caption outer_caption);

}  // namespace bifolio::layout
