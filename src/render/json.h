#pragma once

#include <string>
#include <string_view>

#include "model/document.h"

namespace bifolio::render {

// The document as a tree of sections, a node to a line. docs/formats.md gives the shape.
std::string json(const Document& document, std::string_view source);

std::string json_string(std::string_view text);
// [left,top,right,bottom], or null for a block that has no place.
std::string json_box(const Box& box);

}  // namespace bifolio::render
