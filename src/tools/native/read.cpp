#include "tools/native/read.h"

#include "render/remarks.h"

namespace bifolio::tools {

render::TableStyle table_style_named(std::string_view name) {
  using Style = render::TableStyle;
  return name == "pipe" ? Style::pipe : name == "html" ? Style::html : Style::automatic;
}

Rendition read_whole(const input::Source& source, const ReadRequest& request, const Context& context) {
  using Kind = query::Anchor::Kind;
  query::Anchor anchor = query::parse_anchor(request.at);
  engine::ReadOptions options = request.options;
  options.pages = query::pages_for(anchor);
  const auto document = context.engine.read(source, options, context.control);
  anchor = query::resolve(anchor, *document);
  query::require_pages(anchor, document->page_count);

  const query::Output output{request.format, request.tables, source.name};
  Rendition rendition;
  if (anchor.kind == Kind::outline) {
    rendition = {query::write(query::outline_of(*document), output), render::notices_of(*document)};
  } else if (anchor.kind == Kind::pages && anchor.pages == options.pages) {
    rendition = {query::write(*document, output), render::notices_of(*document)};
  } else {
    const query::Selection pieces = query::select(*document, anchor, request.format);
    rendition = {query::write(*document, pieces, output), query::notices_of(*document, pieces)};
  }
  if (rendition.text.empty() && anchor.kind == Kind::outline)
    rendition.notices.push_back({Notice::Kind::info, "The document has no headings, bookmarks or tables."});
  else if (rendition.text.empty())
    rendition.notices.push_back(query::nothing_found(request.format));
  return rendition;
}

}  // namespace bifolio::tools
