#include "tools/native/view.h"

#include "query/selection.h"

namespace bifolio::tools {
namespace {

std::vector<Overlay> overlays_of(const Page& page) {
  std::vector<Overlay> overlays;
  for (const Block& block : page.blocks) {
    for (const Cell& cell : block.table.cells) overlays.push_back({cell.box, block.kind, ""});
    const std::string level = block.level > 0 ? fmt::format(" {}", block.level) : "";
    overlays.push_back({block.box, block.kind,
                        fmt::format("{} {}{}{}", block.number, name_of(block.kind), level,
                                    block.continues == Join::none ? "" : " +")});
  }
  return overlays;
}

}  // namespace

View view(const input::Source& source, ViewRequest request, const Context& context) {
  const query::Anchor anchor = query::parse_anchor(request.at.empty() ? "p1" : request.at);
  if (anchor.pages.empty()) fail(Fault::bad_argument, "'{}' is not a page or a block.", request.at);
  request.picture.page = anchor.pages[0].first;
  request.picture.password = request.reading.password;
  if (request.boxes) {
    request.reading.pages = {{request.picture.page, request.picture.page}};
    request.reading.printed = true;
    const auto document = context.engine.read(source, request.reading, context.control);
    query::require_pages(anchor, document->page_count);
    request.picture.overlays = overlays_of(document->pages.at(0));
  }
  return {context.engine.view(source, request.picture, context.control),
          fmt::format("p{}", request.picture.page)};
}

}  // namespace bifolio::tools
