// Text and tables as HTML, for the HTML format and for what Markdown cannot say in its own syntax.
#pragma once

#include <string>
#include <string_view>

#include "render/grid.h"

namespace bifolio::render {

void append_escaped_html(std::string& out, std::string_view text);
// On one line: a line break becomes <br>.
void append_html(std::string& out, const Text& text, bool already_bold = false);
// A row to a line. `markers` puts a page marker where the rows pass to another page.
void append_html_table(std::string& out, const Grid& grid, bool markers);
std::string html_table(const Table& table);

// The address with all that could end it percent-encoded; empty when following it could run a program.
std::string safe_link(std::string_view address);

}  // namespace bifolio::render
