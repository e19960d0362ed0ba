#pragma once

#include <string_view>

#include "model/document.h"

namespace bifolio::office {

// Without its Math component, LibreOffice drops or flattens equations and says nothing. This adds a notice if
// the original file has equations and its converted document has none.
void note_lost_equations(std::string_view original, Document& converted);

}  // namespace bifolio::office
