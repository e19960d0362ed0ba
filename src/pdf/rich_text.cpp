#include "pdf/rich_text.h"

#include <algorithm>

#include <pugixml.hpp>

#include "model/unicode.h"

namespace bifolio::pdf {
namespace {

struct TextWalker : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    constexpr std::array<std::string_view, 4> kBreaks{"p", "br", "div", "li"};
    if (std::ranges::contains(kBreaks, node.name()) && !text.ends_with('\n')) text += '\n';
    for (const char c : std::string_view(node.value())) {
      const bool is_blank = c == ' ' || c == '\n' || c == '\t';
      if (c == '\r' && !text.ends_with('\n')) text += '\n';  // Acrobat writes a line break as &#13;.
      if (static_cast<unsigned char>(c) > ' ') text += c;
      if (is_blank && !text.ends_with(' ') && !text.ends_with('\n')) text += ' ';
    }
    return true;
  }

  std::string text;
};

}  // namespace

std::string plain_text_of(std::string_view rich_text) {
  if (rich_text.empty()) return {};
  pugi::xml_document document;
  const unsigned options = pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_fragment;
  if (!document.load_buffer(rich_text.data(), rich_text.size(), options, pugi::encoding_utf8))
    return std::string(rich_text);  // Its words are better with their markup than lost.
  TextWalker walker;
  document.traverse(walker);
  return valid_utf8(trimmed(walker.text));
}

}  // namespace bifolio::pdf
