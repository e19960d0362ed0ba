// Whether a block in a margin is furniture. The more it looks like text, the more pages have to agree about
// it. A page that has no others to be compared with is judged by its setting alone.
#pragma once

#include "layout/document/recurrence.h"
#include "layout/rules.h"

namespace bifolio::layout {

enum class MarginVerdict : std::uint8_t {
  text,
  furniture,
  if_clear,  // Furniture, provided that white space parts its row, or a further one of its kind, from the
             // text.
};

// The blocks of a page's text layer, or those that OCR read.
struct PageLayer {
  Page& page;
  const Typography& body;
  bool alone = false;      // It has no other pages to be compared with.
  bool on_scan = false;    // They are a text layer that was added to a scan.
  bool typeset = false;    // A receipt or a slide has little prose, and no margins to speak of.
  bool has_prose = false;  // An invoice or a form has margins, but what stands in them may be its point.
};

struct MarginCase {
  const PageLayer& sheet;
  const MarginRow& row;
  bool outermost = false;
  const Block& block;
  MarginMark mark;
  Recurrence seen;
  bool in_slight_row = false;
  bool has_company = false;  // Another block of its row is furniture in its own right.

  std::string_view text() const { return block.text.plain; }
  bool is_judged_alone() const { return sheet.alone && sheet.typeset; }
};

bool is_centred_on_sheet(const Block& block);

// Small type, or a phrase that is neither a sentence nor a title.
bool is_slight(const MarginCase& it);

const Rule<MarginCase, MarginVerdict>& judge_margin(const MarginCase& it);

}  // namespace bifolio::layout
