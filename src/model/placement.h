#pragma once

#include "model/page_content.h"

namespace bifolio {

// Moves what was read in a picture onto the page that the picture is a view of.
inline void move_onto_page(PageContent& content, const Transform& to_page) {
  content.to_page = content.to_page.then(to_page);
  for (ScannedLine& line : content.scanned_lines) {
    line.quad = to_page(line.quad);
    for (ScannedWord& word : line.words) word.box = to_page(word.box);
  }
}

}  // namespace bifolio
