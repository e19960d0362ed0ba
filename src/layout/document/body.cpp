#include "layout/document/body.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr int kFewestWords = 30;
constexpr float kIndent = 0.6f;  // Ems.
// Notes, references and small print can outweigh the text itself. A larger size with this share of the
// heaviest one's wrapped text is the body.
constexpr float kLargerShare = 0.4f;

}  // namespace

bool is_running_text(const Block& block) {
  return is_prose(block) && block.text.plain.size() > 2 * kFewestWords &&
         count_words(block.text.plain) >= kFewestWords;
}

Body body_of(Pages pages, bool scanned) {
  struct Weight {
    float all = 0, wrapped = 0;
    const Typography* type = nullptr;
  };
  std::map<std::tuple<float, std::string_view, bool, std::uint32_t>, Weight> styles;
  std::vector<std::pair<float, float>> sizes;
  float total = 0, table_weight = 0, table_size = 0;
  int indented = 0, flush = 0;
  bool tagged_headings = false, has_running_text = false;
  for (const Page* page : pages)
    for (const Block& block : page->blocks) {
      tagged_headings |= block.kind == BlockKind::heading && block.origin == Origin::tags;
      if (!scanned && block.type.size > 0 && !is_scanned(block) && !block.table.cells.empty()) {
        table_size = table_size > 0 ? std::min(table_size, block.type.size) : block.type.size;
        for (const Cell& cell : block.table.cells) table_weight += cell.text.plain.size();
      }
      has_running_text = has_running_text || is_running_text(block);
      // A scanned page stands alone, and all its text may be in a table.
      if (scanned && is_scanned(block))
        for (const Cell& cell : block.table.cells)
          total += sizes.emplace_back(block.type.size, cell.text.plain.size()).second;
      if (!is_prose(block) || block.type.aside != Aside::none || is_scanned(block) != scanned) continue;
      const Typography& type = block.type;
      const float weight = block.text.plain.size();
      Weight& style = styles[{std::round(4 * type.size), type.font, type.bold, type.color}];
      style.type = &type;
      style.all += weight;
      style.wrapped += block.lines.size() > 2 ? weight : 0;
      total += sizes.emplace_back(type.size, weight).second;
      if (block.kind == BlockKind::paragraph && block.lines.size() > 1)
        ++(type.indent > kIndent * type.size ? indented : flush);
    }
  // The few lines around a table are its title and its notes.
  if (!has_running_text && table_weight > total) return {{.size = table_size}, false, tagged_headings};
  if (styles.empty()) return {.tagged_headings = tagged_headings};
  const Weight* body =
      &std::ranges::max_element(styles, {}, [](const auto& style) { return style.second.all; })->second;
  const float enough = kLargerShare * body->all;
  for (const auto& [key, style] : styles)
    if (style.wrapped > enough && style.type->size > body->type->size && !style.type->bold) body = &style;
  Body result{*body->type, 2 * indented > flush, tagged_headings};
  if (!scanned) return result;
  result.type.bold &= 2 * body->all > total;

  std::ranges::sort(sizes);  // Measured sizes scatter, so the median stands for them.
  float rest = total / 2;
  for (const auto& [size, weight] : sizes) {
    result.type.size = size;
    rest -= weight;
    if (rest <= 0) break;
  }
  return result;
}

Body body_of(const Page& page, bool scanned) {
  const Page* const alone[] = {&page};
  return body_of(alone, scanned);
}

}  // namespace bifolio::layout
