// One reply of read_document: a portion of the document, what leads it, and how to go on.
#pragma once

#include <optional>
#include <string>

#include "query/budget.h"
#include "query/format.h"
#include "tools/tool.h"

namespace bifolio::tools {

struct ReplyPlan {
  query::Output output;
  std::size_t max_tokens = 0;
  std::optional<query::Position> from;
  Json cursor_arguments;
  bool uses_ocr = true;
  // The document to describe at the top of a reply that is cut; null for no such lead.
  const Document* overview = nullptr;
};

struct ReadReply {
  Reply content;
  int last_page = 0;  // That the reply shows, or that had to be looked at to know that no more fits.
  bool is_cut = false;
};

// `next_page` is where the selection goes on beyond the pages that were read, or 0.
ReadReply portion_reply(const Document& document, const query::Selection& selection, int next_page,
                        const ReplyPlan& plan);

Reply outline_reply(const Document& document, const ReplyPlan& plan);

}  // namespace bifolio::tools
