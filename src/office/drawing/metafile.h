#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bifolio::office {

// The text that an Enhanced Metafile draws, line by line. Office keeps pasted ranges, diagrams and embedded
// objects as such pictures. Nothing for another format, or where the text may be in pixels or glyph numbers.
std::optional<std::string> metafile_text(std::string_view bytes);

}  // namespace bifolio::office
