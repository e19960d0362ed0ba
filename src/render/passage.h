// A document stores a paragraph or a table that runs over a column or a page as several blocks. A passage is
// those blocks together again, each still on its own page.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "model/document.h"
#include "model/page_set.h"

namespace bifolio::render {

// A block and its page, borrowed from a document.
struct Part {
  const Page* page = nullptr;
  const Block* block = nullptr;

  bool operator==(const Part&) const = default;
};

// An anchor such as "p31.2". The letter `s` names the section of that block, and `t` its whole table.
std::string id_of(const Part& part, char letter = 'p');

// "p31" or "p2-5".
std::string id_of(const PageRange& pages);

struct Passage {
  std::vector<Part> parts;  // Never empty.

  const Page& page() const { return *parts.front().page; }
  const Block& block() const { return *parts.front().block; }
  BlockKind kind() const { return block().kind; }
};

// In the order of first parts. Page numbers and the running heads that recur are left out, and nothing is
// joined across a page that is absent or was not read.
std::vector<Passage> passages_of(const Document& document);
// Without any header or footer, which would part a caption from its table.
std::vector<Passage> running_text_of(const Document& document);

struct JoinedText {
  Text text;                        // Without the marker.
  std::vector<std::size_t> starts;  // Where each part begins in it.
};

JoinedText joined_text(const Passage& passage);

// Whether the block is a table, or a chart whose data is known.
inline bool has_table(const Block& block) { return block.table.rows > 0 && block.table.columns > 0; }

// A marker that says something: a number, a letter or a ticked box. Empty for a mere bullet.
std::string_view spoken_marker(const Block& block);

// The spoken marker and the text, on one line.
std::string one_line(const Passage& passage);
std::string one_line(std::string_view text);

}  // namespace bifolio::render
