#pragma once

#include <string>
#include <string_view>

#include "model/document.h"

namespace bifolio::render {

// Every table, continued ones joined, with an empty line between two tables.
std::string csv(const Document& document);

// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe; a signed
// number does not.
std::string csv_field(std::string_view text);

}  // namespace bifolio::render
