// What the `recognize_*` and `nextpdf_*` tools share: documents as printed pages, which they count from 0.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/limits.h"
#include "tools/native/common.h"
#include "tools/tool.h"

namespace bifolio::tools {

// Page indexes, with both ends included. Either may lie past the document.
struct PageIndexes {
  int first = 0;
  int last = limits::kPages;
};

// Fails with `bad_argument` when the range runs backwards.
PageIndexes page_indexes(const Json& arguments, std::string_view first_key, std::string_view last_key);

// An Office file is read as it prints, so that its blocks have boxes.
std::shared_ptr<const Document> read_printed(const input::Source& source, PageIndexes pages,
                                             engine::ReadOptions options, const Context& context);

// Adds the keys `notices`, `truncated` and `next_page_index`, each only if it has something to say.
// Where a result rests on two documents, `prefix` begins each message about this one.
void state_gaps(Json& result, const Document& document, std::string_view prefix = {});
void add_notice(Json& result, std::string_view kind, std::string_view message);
void state_cut(Json& result, int next_page_index, std::string_view reason);

// The text as it is printed: after its number or letter, if it has one.
std::string marked_text(const Block& block);

Parameter page_parameter(std::string name, std::string description = {});

}  // namespace bifolio::tools
