#pragma once

#include "pdf/annotations.h"

namespace bifolio::pdf {

// Adds the words that can be seen and believed, as runs. The others get a notice or an unread area.
void add_text(const LoadedPage& page, Scene& scene, const Annotations& annotations, Catalog& catalog,
              PageContent& content);

}  // namespace bifolio::pdf
