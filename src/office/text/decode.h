#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

struct DecodedText {
  std::string utf8;              // Without a byte-order mark.
  std::string guessed_encoding;  // Empty when the file is sound UTF-8, or has the mark of UTF-16 or UTF-32.
  std::size_t replaced = 0;      // Characters that became U+FFFD.
};

DecodedText decode_text(std::string_view bytes);

}  // namespace bifolio::office
