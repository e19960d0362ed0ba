#pragma once

#include "layout/document/body.h"

namespace bifolio::layout {

// Labels the running heads, running feet and page numbers, says which of them recur, and gives each page the
// label of its printed number unless the file gives it one.
void label_furniture(Document& document, Pages sample);

}  // namespace bifolio::layout
