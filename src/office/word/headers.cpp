#include "office/word/headers.h"

#include "office/drawing/picture.h"
#include "office/running_heads.h"
#include "office/word/drawings.h"

namespace bifolio::office {
namespace {

Pieces read_running_head(const Part& part, BlockKind kind, WordFile& file) {
  if (!part || !file.draft.first_use(part.name())) return {};
  const Xml xml = part.xml();
  file.has_backdrop |= has_floating_shape(xml.root());
  file.revisions.count_in(xml.root());
  Story story{.file = file, .part = part, .fields = Fields(true)};
  Pieces pieces;
  Text text = without_page_numbers(flatten(read_blocks(xml.root(), story), pieces));
  std::erase_if(pieces, is_ornament);
  if (!text.empty()) pieces.push_back(file.draft.piece(kind, std::move(text)));
  return pieces;
}

}  // namespace

Headers::Headers(Node settings)
    : even_pages_differ_(settings["evenAndOddHeaders"].toggle().value_or(false)) {}

Pieces Headers::start_section(Node section, const Story& body) {
  for (const auto& [name, kind] :
       {std::pair("headerReference", BlockKind::header), {"footerReference", BlockKind::footer}})
    for (const Node reference : section.children(name))
      references_[{reference.token("type"), kind}] = reference;
  Pieces pieces;
  for (const auto& [place, reference] : references_) {
    const auto [pages, kind] = place;
    if (pages == "first" && !section["titlePg"].toggle().value_or(false)) continue;
    if (pages == "even" && !even_pages_differ_) continue;
    append(pieces, read_running_head(body.part.by_id(reference.relationship()), kind, body.file));
  }
  return pieces;
}

}  // namespace bifolio::office
