#include "query/format.h"

#include <algorithm>
#include <utility>

#include "model/error.h"
#include "query/chunks.h"
#include "render/csv.h"
#include "render/html.h"
#include "render/json.h"
#include "render/plain.h"

namespace bifolio::query {

Format format_named(std::string_view name) {
  const auto found = std::ranges::find(kFormatNames, name);
  if (found == kFormatNames.end()) fail(ErrorCode::bad_argument, "There is no format '{}'.", name);
  return static_cast<Format>(found - kFormatNames.begin());
}

std::string_view extension_of(Format format) {
  constexpr std::array kExtensions{".md", ".txt", ".json", ".html", ".csv", ".jsonl"};
  return kExtensions.at(std::to_underlying(format));
}

bool holds_notices(Format format) {
  return format == Format::markdown || format == Format::json || format == Format::html;
}

Notice nothing_found(Format format) {
  return {Notice::Kind::info, format == Format::csv ? "No table was found here, and csv holds only tables."
                                                    : "No text was found here."};
}

Selection select(const Document& document, const Anchor& anchor, Format format) {
  Selection pieces = select_pieces(document, anchor, format == Format::json);
  if (format == Format::csv)
    std::erase_if(pieces, [](const Piece& piece) { return piece.block && !piece.is_table(); });
  return pieces;
}

std::string write(const Document& document, const Output& output) {
  switch (output.format) {
    case Format::markdown:
      return render::markdown(document, output.tables);
    case Format::text:
      return render::plain_text(document);
    case Format::json:
      return render::json(document, output.source);
    case Format::html:
      return render::html(document);
    case Format::csv:
      return render::csv(document);
    case Format::chunks:
      return chunks(document, output.source);
  }
  std::unreachable();
}

std::string write(const Document& document, std::span<const Piece> pieces, const Output& output) {
  Document part = excerpt(document, pieces);
  if (pieces.empty()) return write(part, output);
  if (output.format == Format::json) part.bookmarks = bookmarks_into(document, pieces);
  // A running head that is asked for by itself is shown.
  if (pieces.size() == 1 && pieces[0].block && is_furniture(pieces[0].block->kind) &&
      output.format != Format::json)
    part.pages[0].blocks[0].kind = BlockKind::paragraph;
  if (output.format == Format::chunks)
    return chunks(part, output.source, headings_above(document, *pieces[0].page, pieces[0].block));
  return write(part, output);
}

std::string write(std::span<const OutlineEntry> outline, const Output& output) {
  if (output.format == Format::json)
    return fmt::format("{{\"source\":{},\"outline\":[\n{}]}}\n", render::json_string(output.source),
                       outline_json(outline));
  if (output.format != Format::markdown && output.format != Format::text)
    fail(ErrorCode::bad_argument, "An outline comes as markdown, text or json.");
  return outline_markdown(outline);
}

}  // namespace bifolio::query
