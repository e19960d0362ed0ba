#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "office/word/story.h"

namespace bifolio::office {

// A section has a header and a footer for each of its first, even and other pages. It inherits those that it
// does not name, and Word keeps those that are switched off.
class Headers {
 public:
  explicit Headers(Node settings);

  // Those that show in the section and have not been given yet, with their pictures.
  Pieces start_section(Node section, const Story& body);

 private:
  bool even_pages_differ_;
  std::map<std::pair<std::string_view, BlockKind>, Node> references_;  // By their type of page.
};

}  // namespace bifolio::office
