#include "tools/nextpdf/listing.h"

#include <ranges>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/csv.h"
#include "render/markdown_text.h"
#include "render/passage.h"

namespace bifolio::tools::nextpdf {
namespace {

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

std::string block_text(const Json& block) { return text_of(block["text"]); }

std::string citation_of(const Json& block) {
  const Json& anchor = block["citation"];
  const std::string type = text_of(block["node_type"]);
  std::string text;
  render::append_markdown(text, Text{render::one_line(block_text(block))}, {.starts_line = false});
  return fmt::format("[p{}] {}{}  \n  _cite: {} conf={:.0f}%_\n", anchor["page_index"].get<int>(),
                     type.empty() ? "" : "(" + type + ") ", text, text_of(anchor["node_id"]),
                     anchor["confidence"].get<double>() * 100);
}

// Each cell stays under its column: the positions that a merged cell covers are empty.
std::string csv_row(const Json& cells, std::size_t columns) {
  std::vector<std::string> fields;
  for (const Json& cell : cells) {
    fields.resize(std::max(fields.size(), std::min(cell["col"].get<std::size_t>(), columns)));
    fields.push_back(render::csv_field(text_of(cell["text"])));
  }
  fields.resize(std::max(fields.size(), columns));
  return fmt::format("{}\r\n", fmt::join(fields, ","));
}

}  // namespace

std::string plain_listing(const Json& blocks) {
  return fmt::to_string(fmt::join(blocks | std::views::transform(block_text), "\n"));
}

std::string citation_listing(const Json& blocks) {
  return fmt::to_string(fmt::join(blocks | std::views::transform(citation_of), "\n"));
}

std::string csv_listing(const Json& tables) {
  constexpr std::size_t kWidestSheet = 16'384;  // The count may be a remote server's.
  std::string out;
  int number = 0;
  for (const Json& table : tables) {
    if (++number > 1) out += '\n';
    out += fmt::format("# Table {} (p{})\r\n", number, table["page_index"].get<int>());
    const std::size_t columns = std::min(table["col_count"].get<std::size_t>(), kWidestSheet);
    for (const Json& row : table["rows"]) out += csv_row(row, columns);
  }
  return out;
}

}  // namespace bifolio::tools::nextpdf
