#pragma once

#include "choices.h"
#include "model/document.h"
#include "query/budget.h"
#include "query/format.h"

namespace bifolio::fuzz {

// Checks a document, and then one of the things that callers do with it: write, page, search, verify,
// compare.
void use(const Document& document, Choices choices);

// The pieces in this format, checked.
std::string written(const Document& document, std::span<const query::Piece> pieces, query::Format format);

}  // namespace bifolio::fuzz
