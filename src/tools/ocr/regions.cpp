#include <cmath>
#include <ranges>

#include <fmt/ranges.h>

#include "model/unicode.h"
#include "render/html_text.h"
#include "render/markdown.h"
#include "render/unstyled.h"
#include "tools/ocr/results.h"
#include "tools/printed.h"

namespace bifolio::tools::ocr {
namespace {

struct Names {
  std::string_view type;   // As the PaddleOCR server documents it.
  std::string_view label;  // As PP-Structure calls it.
};

Names names_of(const Block& block, const Block* title) {
  switch (block.kind) {
    case BlockKind::heading:
      return {"title", &block == title ? "doc_title" : "paragraph_title"};
    case BlockKind::paragraph:
    case BlockKind::list_item:
      return {"text", "text"};
    case BlockKind::code:
      return {"text", "algorithm"};
    case BlockKind::figure:
      return {"figure", "image"};
    case BlockKind::caption:
      return {"caption", "figure_title"};
    case BlockKind::comment:
      return {"comment", "aside_text"};
    case BlockKind::page_number:
      return {"page_number", "number"};
    default:
      return {name_of(block.kind), name_of(block.kind)};
  }
}

// The first heading of the first page, if it is of the top level.
const Block* title_of(const Document& document) {
  const Page* page = find_page(document, 1);
  if (!page) return nullptr;
  const auto heading = std::ranges::find(page->blocks, BlockKind::heading, &Block::kind);
  return heading != page->blocks.end() && heading->level <= 1 ? &*heading : nullptr;
}

Json box_of(const Box& box, float scale) {
  if (box == Box{}) return nullptr;
  const Box pixels = box.scaled(scale);
  return {std::lround(pixels.left), std::lround(pixels.top), std::lround(pixels.right),
          std::lround(pixels.bottom)};
}

std::string plain_text_of(const Block& block) {
  if (block.kind != BlockKind::table) return marked_text(block);
  const auto row_text = [](const render::Row& row) { return render::unstyled(render::row_text(row)); };
  const Table table = render::unmerged(block.table);
  const render::Grid grid = render::grid_of(table);
  return fmt::to_string(fmt::join(grid.rows | std::views::transform(row_text), "\n"));
}

// Workflows look for the documented spelling of the line below the header.
std::string markdown_of(const Table& table) {
  std::string markdown = render::bare_markdown(render::unmerged(table), render::TableStyle::pipe);
  const std::size_t start = markdown.find('\n');
  if (start == std::string::npos) return markdown;
  std::string rule = "\n|";
  for (int column = 0; column < table.columns; ++column) rule += " --- |";
  return markdown.replace(start, markdown.find('\n', start + 1) - start, rule);
}

// Workflows look for cells only in <td>.
std::string html_of(Table table) {
  table.header_rows = 0;
  return render::html_table(table);
}

Json table_of(const Block& block, Json box, int page_index) {
  Json table = roomy_object(5);
  table["html"] = html_of(block.table);
  table["markdown"] = markdown_of(block.table);
  table["box"] = std::move(box);
  table["cell_count"] = block.table.cells.size();
  table["page"] = page_index;
  return table;
}

}  // namespace

void add_regions(Json& result, const Document& document, const Json& arguments) {
  const float scale = pixels_per_unit(document);
  const Block* title = title_of(document);
  const bool wants_text = arguments["output"] == "text";
  Json regions = Json::array(), tables = Json::array();
  std::vector<std::string> markdown, texts;
  for (const Page& page : document.pages) {
    if (has_notice(page, Notice::Kind::pending)) continue;
    markdown.emplace_back(trimmed(render::bare_markdown(page)));
    int order = 0;
    for (const Block& block : page.blocks) {
      const Names names = names_of(block, title);
      Json& region = regions.emplace_back(roomy_object(8));
      region["type"] = names.type;
      region["label"] = names.label;
      region["text"] = marked_text(block);
      region["box"] = box_of(block.box, scale);
      if (!is_furniture(block.kind)) region["order"] = ++order;
      if (render::has_table(block)) {
        Json table = table_of(block, region["box"], page.number - 1);
        region["html"] = table["html"];
        region["markdown"] = table["markdown"];
        if (block.kind == BlockKind::table) {
          region["text"] = table["html"];
          tables.push_back(std::move(table));
        }
      }
      region["page"] = page.number - 1;
      if (std::string text = wants_text ? plain_text_of(block) : ""; !text.empty())
        texts.push_back(std::move(text));
    }
  }

  result["region_count"] = regions.size();
  result["table_count"] = tables.size();
  result["markdown"] = fmt::to_string(fmt::join(markdown, "\n\n---\n\n"));
  if (arguments["flat"]) {
    result["regions_json"] = compact(regions);
    result["tables_json"] = compact(tables);
  } else {
    result["regions"] = std::move(regions);
    result["tables"] = std::move(tables);
  }
  const auto last =
      std::ranges::find_last_if(document.pages, [](const Page& page) { return page.width > 0; });
  if (!last.empty()) {
    result["width"] = size_in_pixels(document, last.front().width);
    result["height"] = size_in_pixels(document, last.front().height);
  }
  if (wants_text) result["text"] = fmt::to_string(fmt::join(texts, "\n\n"));
}

}  // namespace bifolio::tools::ocr
