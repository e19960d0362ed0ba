#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

struct MetafileText {
  std::string text;
  bool is_whole = false;  // Otherwise the picture may show more, in pixels or glyph numbers.
};

// The text that an Enhanced Metafile draws, line by line. Office keeps pasted ranges, diagrams and embedded
// objects as such pictures. Another format gives none.
MetafileText metafile_text(std::string_view bytes);

}  // namespace bifolio::office
