#include "render/html_text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/unicode.h"
#include "render/remarks.h"

namespace bifolio::render {
namespace {

void append_escaped(std::string& out, std::string_view text, std::string_view line_break) {
  std::size_t done = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const unsigned char c = text[i];
    if (c > '>' || (c >= ' ' && c != '&' && c != '<' && c != '>' && c != '"') || c == '\t') continue;
    out += text.substr(done, i - done);
    done = i + 1;
    if (c == '&') out += "&amp;";
    if (c == '<') out += "&lt;";
    if (c == '>') out += "&gt;";
    if (c == '"') out += "&quot;";
    if (c == '\n') out += line_break;
  }
  out += text.substr(done);
}

void append_styled(std::string& out, std::string_view text, const Style& style, bool already_bold) {
  const std::array<std::pair<bool, std::string_view>, 6> tags{{{style.bold && !already_bold, "b"},
                                                               {style.italic && !style.math, "i"},
                                                               {style.struck, "s"},
                                                               {style.superscript, "sup"},
                                                               {style.subscript, "sub"},
                                                               {style.code, "code"}}};
  std::string closing;
  if (const std::string link = safe_link(style.link); !link.empty()) {
    out += "<a href=\"";
    append_escaped_html(out, link);
    out += "\">";
    closing = "</a>";
  }
  for (const auto& [wanted, tag] : tags) {
    if (!wanted) continue;
    out += fmt::format("<{}>", tag);
    closing.insert(0, fmt::format("</{}>", tag));
  }
  if (style.math) out += '$';
  append_escaped(out, text, style.math ? " " : "<br>");
  if (style.math) out += '$';
  out += closing;
}

// `free_from` holds, for each column, the first row that no cell above reaches into.
void append_row(std::string& out, const Row& row, int number, std::vector<int>& free_from) {
  const std::string_view open = row.header ? "<th" : "<td", close = row.header ? "</th>" : "</td>";
  const int columns = free_from.size();
  int column = 0;
  const auto fill_to = [&](int end) {
    for (; column < end; ++column)
      if (free_from[column] <= number) out.append(open).append(">").append(close);
  };
  out += "<tr>";
  for (const Cell& cell : row.cells) {
    fill_to(cell.column);
    out += open;
    if (cell.row_span > 1) out += fmt::format(" rowspan=\"{}\"", cell.row_span);
    if (cell.column_span > 1) out += fmt::format(" colspan=\"{}\"", cell.column_span);
    out += '>';
    append_html(out, cell.text, row.header);
    out += close;
    for (; column < std::min(cell.column + cell.column_span, columns); ++column)
      free_from[column] = number + cell.row_span;
  }
  fill_to(columns);
  out += "</tr>\n";
}

}  // namespace

void append_escaped_html(std::string& out, std::string_view text) { append_escaped(out, text, "\n"); }

void append_html(std::string& out, const Text& text, bool already_bold) {
  const std::string_view plain = text.plain;
  std::size_t done = 0;
  for (const StyledSpan& span : text.spans) {
    append_escaped(out, plain.substr(done, span.begin - done), "<br>");
    append_styled(out, plain.substr(span.begin, span.end - span.begin), span.style, already_bold);
    done = span.end;
  }
  append_escaped(out, plain.substr(done), "<br>");
}

void append_html_table(std::string& out, const Grid& grid, bool markers) {
  std::vector<int> free_from(grid.columns);
  out += "<table>\n";
  for (int number = 0; number < std::ssize(grid.rows); ++number) {
    const Row& row = grid.rows[number];
    if (markers && turns_page(grid, number)) out += page_marker(row.part.page->number) + '\n';
    append_row(out, row, number, free_from);
  }
  out += "</table>";
}

std::string html_table(const Table& table) {
  std::string out;
  append_html_table(out, grid_of(table), false);
  return out;
}

std::string safe_link(std::string_view address) {
  constexpr std::array<std::string_view, 5> kSchemes{"http", "https", "mailto", "ftp", "tel"};
  address = trimmed(address);
  // Before any '/', '?' or '#', a colon ends a scheme, and an ampersand could spell a colon.
  const std::size_t end = address.find_first_of(":/?#&");
  if (end != std::string_view::npos && (address[end] == '&' || address[end] == ':') &&
      !std::ranges::contains(kSchemes, lower_case(address.substr(0, end))))
    return {};
  std::string link;
  for (const unsigned char c : address) {
    if (c <= ' ' || std::string_view("\"<>()\\|`").contains(c))
      link += fmt::format("%{:02X}", c);
    else
      link += c;
  }
  return link;
}

}  // namespace bifolio::render
