// What holds for every input. Each check throws `std::logic_error`.
#pragma once

#include <functional>
#include <string_view>

#include "model/document.h"

namespace bifolio::fuzz {

// `evidence` is shown when the claim is false.
void require(bool holds, std::string_view claim, std::string_view evidence = {});

void check_utf8(std::string_view text);
void check_json(std::string_view text);

// Text is UTF-8, spans and lines lie in their text, cells tile their grid, and blocks are numbered.
void check_document(const Document& document);

// False if the work refused its input, as it may, with any `Error` but an internal one.
bool accepts(const std::function<void()>& work);

}  // namespace bifolio::fuzz
