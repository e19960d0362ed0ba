#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "office/office.h"

namespace bifolio::office {

// A block on its way into the document.
struct Piece {
  Block block;
  int page = 1;
  std::string picture;  // A figure's image file, when it may hold text.
  Box shown;            // The part of it that cropping leaves.
};
using Pieces = std::vector<Piece>;

// The document that a reader is filling. Notices and new pieces go to the current page.
class Draft {
 public:
  Draft(std::string format, Paging paging);

  Document& document() { return parsed_.document; }
  Page& page() { return page_numbered(page_number_); }
  int page_number() const { return page_number_; }
  void turn_to(int page_number);

  Piece piece(BlockKind kind, Text text = {}) const;
  // Puts the piece at the end of its page. A running head recurs if its wording has been added before.
  void add(Piece piece);
  void add(Pieces pieces);

  // The same notice is given once a page.
  void notice(Notice::Kind kind, std::string message);
  void leave_out_hidden(std::string_view text);

  // True the first time that it is asked about a key, such as the name of a picture.
  bool first_use(std::string key) { return used_.insert(std::move(key)).second; }

  ParsedFile finish() &&;

 private:
  Page& page_numbered(int number);

  ParsedFile parsed_;
  int page_number_ = 1;
  std::map<int, std::size_t> hidden_characters_;  // By page.
  std::unordered_set<std::string> used_;
};

// The pieces as lines of one text, for a place that cannot hold blocks, such as a cell or a note. Figures,
// charts, notes and comments have no such form, and move to `asides`.
Text flatten(Pieces pieces, Pieces& asides);

void append(Pieces& pieces, Pieces more);
void leave_out_hidden(Pieces pieces, Draft& draft);

// Whether all of the text but its spaces has a style, such as `&Style::math`.
bool is_all(const Text& text, bool Style::* style);
void remove_style(Text& text, bool Style::* style);

// A heading is one line, and its boldness is no emphasis.
void make_heading(Block& block, int level);

// The first row, and those below it that its merged cells reach or group.
int count_header_rows(const Table& table);

// Fails with `too_large` for a grid beyond the limit.
void check_table_size(long rows, long columns);

}  // namespace bifolio::office
