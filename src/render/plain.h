#pragma once

#include <string>

#include "model/document.h"

namespace bifolio::render {

// The words alone: a blank line between passages, and tabs between a table's cells.
std::string plain_text(const Document& document);

}  // namespace bifolio::render
