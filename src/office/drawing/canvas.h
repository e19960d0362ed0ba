// DrawingML is the language of shapes, pictures, charts and diagrams in all three applications.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "office/draft.h"
#include "office/ooxml/part.h"

namespace bifolio::office {

// What a placeholder on a slide takes from the slide's layout and master.
struct Inheritance {
  Node transform;
  std::vector<Node> list_styles;  // The nearest first.
};

// Where shapes are drawn.
struct Canvas {
  const Part& part;
  Draft& draft;
  // In a workbook, the displayed values of a range such as Sheet1!$B$2:$B$9.
  std::function<std::vector<std::string>(std::string_view)> look_up;
  // On a slide, its edges and what its placeholders inherit.
  Box slide;
  std::function<Inheritance(Node placeholder)> inherit;
  bool is_template = false;         // A layout or a master, whose placeholders do not show.
  bool masks_page_numbers = false;  // A slide's number reads as `kPageNumber`.
};

// A length in English Metric Units, as points.
inline float points(Node node, std::string_view attribute) {
  constexpr float kUnitsPerPoint = 12'700;
  return parse_number<long>(node.token(attribute)).value_or(0) / kUnitsPerPoint;
}

}  // namespace bifolio::office
