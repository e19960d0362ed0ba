#pragma once

#include "engine/job.h"

namespace bifolio::engine {

// A picture of a page of a PDF or an image.
EncodedImage view_page(EngineContext& context, const input::Source& source, const ViewOptions& options,
                       const Control& control);

}  // namespace bifolio::engine
