#pragma once

#include <string>
#include <string_view>

namespace bifolio::office {

// The application that a file belongs to.
enum class Family { text, word, sheets, slides };

struct Format {
  std::string name;  // The usual extension, without its dot.
  Family family = Family::text;
  bool ooxml = false;
  // An XLS file may be encrypted with Excel's built-in password, which only trying it can tell.
  bool encrypted = false;
};

// Fails for a file that is no document, or is locked, truncated or over-expanding.
Format identify(std::string_view bytes, std::string_view name);

// In lower case, without its dot.
std::string extension_of(std::string_view name);

}  // namespace bifolio::office
