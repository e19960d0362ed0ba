#pragma once

#include <string>

#include "model/document.h"

namespace bifolio::render {

enum class TableStyle { automatic, pipe, html };  // `automatic` is HTML only when a cell spans.

struct MarkdownOptions {
  TableStyle tables = TableStyle::automatic;
};

std::string markdown(const Document& document, const MarkdownOptions& options = {});

}  // namespace bifolio::render
