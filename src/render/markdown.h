#pragma once

#include <cstdint>
#include <string>

#include "render/grid.h"

namespace bifolio::render {

// `automatic` is a pipe table, unless a cell spans.
enum class TableStyle : std::uint8_t { automatic, pipe, html };

// A page marker stands wherever the text passes to another page, within a paragraph or a table too.
std::string markdown(const Document& document, TableStyle tables = TableStyle::automatic);

// Without any comment: no markers or notices, and the words of a figure or a header are a paragraph.
std::string bare_markdown(const Document& document, TableStyle tables = TableStyle::automatic);
std::string bare_markdown(const Page& page, TableStyle tables = TableStyle::automatic);

std::string bare_markdown(const Table& table, TableStyle tables = TableStyle::automatic);

}  // namespace bifolio::render
