// The bodies of the six Connect responses. Each has every key, in the documented order, with null for an
// absent value, so that the tools and commands print them as they are.
#pragma once

#include <span>
#include <stop_token>

#include "tools/json.h"
#include "tools/nextpdf/ast.h"

namespace bifolio::tools::nextpdf {

// One tree for each file of the request.
using View = Json(std::span<const Ast> trees, const Json& request, const std::stop_token& stop);

View document_view, text_view, search_view, node_view, tables_view, diff_view;

Json meta_of(std::span<const Ast> trees);

}  // namespace bifolio::tools::nextpdf
