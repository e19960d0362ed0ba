#pragma once

#include <string>

#include "model/document.h"

namespace bifolio {

// A labelled box to draw on the picture of a page. Its kind decides its colour.
struct Overlay {
  Box box;
  BlockKind kind = BlockKind::paragraph;
  std::string label;         // Empty for a thin inner box, such as a table's cell.
  bool is_rejected = false;  // A candidate that did not become a block.
  std::string legend;        // If any, it is listed beside the picture, after the label.
};

struct EncodedImage {
  std::string bytes;
  std::string mime_type;
  int width = 0, height = 0;
};

}  // namespace bifolio
