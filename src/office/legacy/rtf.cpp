#include "office/legacy/rtf.h"

#include <algorithm>

#include "model/unicode.h"
#include "office/ooxml/xml.h"
#include "office/refusals.h"

namespace bifolio::office {

// The whole file is one group in braces. Braces do not count after a backslash, or in the bytes after \binN.
std::string checked_rtf(std::string_view bytes) {
  constexpr std::string_view kBinary = "\\bin";
  std::string result;
  int depth = 0;
  while (!bytes.empty()) {
    std::size_t length = std::max(bytes.find_first_of("{}\\"), 1UZ);
    if (bytes.starts_with('{')) ++depth;
    if (bytes.starts_with('}')) --depth;
    if (bytes.starts_with('\\')) length = 2;
    if (bytes.starts_with(kBinary)) {
      const std::size_t data = std::min(bytes.find_first_not_of("0123456789", kBinary.size()), bytes.size());
      // Some writers announce binary data without a length, and then write hexadecimal.
      if (bytes.substr(kBinary.size()).starts_with(' ')) {
        bytes.remove_prefix(data);
        continue;
      }
      length = data + bytes.substr(data).starts_with(' ') +
               parse_number<unsigned>(bytes.substr(kBinary.size())).value_or(0);
    }
    result += bytes.substr(0, length);
    bytes.remove_prefix(std::min(length, bytes.size()));
  }
  // Some writers forget the last brace, but end on that of a paragraph.
  if (depth > 1 || (depth == 1 && !trimmed(result).ends_with('}'))) refuse_truncated();
  return depth == 1 ? result + '}' : result;
}

}  // namespace bifolio::office
