#include "office/word/document.h"

#include <algorithm>
#include <ranges>

#include "model/error.h"
#include "office/fonts.h"
#include "office/word/drawings.h"
#include "office/word/headers.h"
#include "office/word/story.h"

namespace bifolio::office {
namespace {

bool is_typewritten(const std::vector<Node>& content, Styles& styles) {
  constexpr std::size_t kSampleParagraphs = 200;
  constexpr double kShare = 0.9;
  std::size_t all = 0, fixed_width = 0;
  for (const Node paragraph : content | std::views::take(kSampleParagraphs)) {
    const ParagraphFormat format = styles.paragraph_format(paragraph["pPr"]);
    for (const Node run : paragraph.children("r")) {
      all += run["t"].raw_text().size();
      if (is_code_font(styles.run_format(run["rPr"], format).font)) fixed_width += run["t"].raw_text().size();
    }
  }
  return fixed_width > kShare * all;
}

// A section's properties stand at its end.
std::vector<Node> sections_of(Node body, const std::vector<Node>& content) {
  std::vector<Node> sections;
  for (const Node node : content)
    if (const Node properties = node["pPr"]["sectPr"]) sections.push_back(properties);
  sections.push_back(body["sectPr"]);
  return sections;
}

void start_section(Node section, Story& body, Headers& headers, Pieces& pieces) {
  const std::string_view type = section["type"].token();
  if (type != "continuous" && type != "nextColumn") body.start_page();
  body.file.notes.start_section(section);
  append(pieces, headers.start_section(section, body));
}

int place_on_page(const Piece& piece) {
  const BlockKind kind = piece.block.kind;
  return kind == BlockKind::header ? 0 : kind == BlockKind::footer ? 3 : kind == BlockKind::footnote ? 2 : 1;
}

}  // namespace

void read_word_document(const Part& part, Draft& draft) {
  const Xml xml = part.xml();
  const Node body = xml.root()["body"];
  if (!body) fail(ErrorCode::damaged, "The file is damaged: the document has no body.");
  const std::vector<Node> content = content_of(body);
  Styles styles(part.by_type("styles").xml());
  Numbering numbering(part.by_type("numbering").xml(), styles);
  WordFile file{draft, std::move(styles), std::move(numbering), Notes(part)};
  file.typewritten = is_typewritten(content, file.styles);
  file.has_backdrop = xml.root()["background"] || has_floating_shape(body);
  file.revisions.count_in(body);

  Story story{.file = file, .part = part, .is_body = true};
  const std::vector<Node> sections = sections_of(body, content);
  auto section = sections.begin();
  Pieces pieces;
  Headers headers(part.by_type("settings").xml().root());
  start_section(*section, story, headers, pieces);
  append(pieces, read_blocks(body, story,
                             [&](Pieces& so_far) { start_section(*++section, story, headers, so_far); }));
  const int last_page = pieces.empty() ? 1 : std::ranges::max_element(pieces, {}, &Piece::page)->page;
  for (Piece& endnote : file.notes.take_endnotes()) {
    endnote.page = last_page;
    pieces.push_back(std::move(endnote));
  }
  std::ranges::stable_sort(pieces, {}, place_on_page);
  draft.add(std::move(pieces));
  if (const auto notice = file.revisions.notice()) draft.document().notices.push_back(*notice);
}

}  // namespace bifolio::office
