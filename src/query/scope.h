// Beside its words a document may hold links, stored values and descriptions. A format that cannot hold them
// has not lost them, so they are compared only between documents of one format, or when both have some.
#pragma once

#include <string_view>
#include <vector>

#include "model/document.h"

namespace bifolio::query {

struct Scope {
  bool same_format = false;
  bool links = false, values = false, descriptions = false;
  std::vector<std::string_view> left_out;  // What only one of the documents can hold, in a reader's words.
};

Scope scope_of(const Document& original, const Document& modified);

}  // namespace bifolio::query
