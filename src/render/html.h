#pragma once

#include <string>

#include "model/document.h"

namespace bifolio::render {

// A whole page of HTML that loads and runs nothing. Each element's id is its anchor.
std::string html(const Document& document);

}  // namespace bifolio::render
