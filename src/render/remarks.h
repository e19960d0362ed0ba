// What Bifolio itself says within a document: page markers, notices and stand-ins for pictures. Markdown and
// HTML keep all of it inside comments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/passage.h"

namespace bifolio::render {

// One line, which nothing in the text can end early or make look like two comments.
std::string comment(std::string_view text);

// Likewise, but keeps the lines, which must hold no other control character.
std::string long_comment(std::string_view lines);

std::string page_marker(int number);

std::string remark_of(const Notice& notice);
// The page's printed number or sheet name, and its notices.
std::vector<std::string> remarks_of(const Page& page, Paging paging);
// Says that a chart's values are estimates, for formats that have no place for its remark.
Notice estimate_notice(const Part& chart);
// Every notice, for formats that have no place for them. Pages in a row with the same notice share one.
std::vector<Notice> notices_of(const Document& document);
// What goes before a passage, or in its place: a table's anchor, a comment's author, the words of a figure or
// a header. Often empty.
std::string remark_of(const Passage& passage);

inline bool is_picture(BlockKind kind) { return kind == BlockKind::figure || kind == BlockKind::chart; }

// Whether the block stands outside the running text, so that its remark holds all its words. A format that
// has no comments writes them as a paragraph.
inline bool is_all_remark(const Block& block) {
  return is_furniture(block.kind) || (is_picture(block.kind) && !has_table(block));
}
// That paragraph: a figure's alternative text, and then the words that are printed.
Text remarked_words(const Passage& passage);

// An Office chart's text is its title, which belongs above its data. Null for any other block.
inline const Text* title_of(const Block& block) {
  return block.origin == Origin::office && has_table(block) && !block.text.empty() ? &block.text : nullptr;
}

}  // namespace bifolio::render
