// Word calls each flow of paragraphs and tables a story: the body, a note, a running head, a text box.
#pragma once

#include <functional>
#include <vector>

#include "office/draft.h"
#include "office/ooxml/part.h"
#include "office/word/fields.h"
#include "office/word/notes.h"
#include "office/word/numbering.h"
#include "office/word/revisions.h"
#include "office/word/styles.h"

namespace bifolio::office {

// What all the stories of a file share.
struct WordFile {
  Draft& draft;
  Styles styles;
  Numbering numbering;
  Notes notes;
  Revisions revisions;
  bool typewritten = false;   // Nearly all in a fixed-width font, which then does not mean code.
  bool has_backdrop = false;  // A page colour or a floating shape may lie behind the text.
};

struct Story {
  WordFile& file;
  const Part& part;
  bool is_body = false;  // Only the body turns pages.
  int note_depth = 0;    // A comment may be on a footnote.
  int table_depth = 0;
  bool page_is_blank = true;
  bool struck = false;  // By the style of the table that is being read.
  Fields fields{false};

  void break_page();
  // Breaks the page unless it has just been broken. Word also records the page starts that breaks cause.
  void start_page();
};

// The paragraphs and tables in a body, a cell or the like. `end_section` is called at each section break.
Pieces read_blocks(Node container, Story& story, const std::function<void(Pieces&)>& end_section = {});

// Adds what is anchored in a paragraph or a table to its parts. Only footnotes may come between those.
void append_asides(Pieces& parts, Pieces asides);

// An element's paragraphs, tables, rows or cells, looking through the content controls that may wrap them.
std::vector<Node> content_of(Node container);

}  // namespace bifolio::office
