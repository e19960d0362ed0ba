#include "model/document.h"

#include <algorithm>
#include <array>
#include <utility>

namespace bifolio {

std::string_view name_of(BlockKind kind) {
  constexpr std::array kNames{"paragraph", "heading", "list_item", "table",  "code",
                              "formula",   "figure",  "chart",     "seal",   "caption",
                              "footnote",  "comment", "header",    "footer", "page_number"};
  return kNames.at(std::to_underlying(kind));
}

std::string_view name_of(Origin origin) {
  constexpr std::array kNames{"text_layer", "tags", "ocr", "office", "estimated"};
  return kNames.at(std::to_underlying(origin));
}

std::string_view name_of(Notice::Kind kind) {
  constexpr std::array kNames{"failed", "pending", "unread", "doubtful", "hidden", "info"};
  return kNames.at(std::to_underlying(kind));
}

bool is_furniture(BlockKind kind) {
  return kind == BlockKind::header || kind == BlockKind::footer || kind == BlockKind::page_number;
}

bool is_dispensable(const Block& block) {
  return block.kind == BlockKind::page_number || (is_furniture(block.kind) && block.recurs);
}

bool has_notice(const Page& page, Notice::Kind kind) {
  return std::ranges::contains(page.notices, kind, &Notice::kind);
}

bool is_complete(const Page& page) {
  using enum Notice::Kind;
  return !has_notice(page, failed) && !has_notice(page, pending) && !has_notice(page, unread);
}

const Page* find_page(const Document& document, int number) {
  const auto found = std::ranges::lower_bound(document.pages, number, {}, &Page::number);
  return found != document.pages.end() && found->number == number ? &*found : nullptr;
}

}  // namespace bifolio
