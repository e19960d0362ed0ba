// A table of contents only points at the text: its page numbers follow from the pagination.
#pragma once

#include <span>
#include <vector>

#include "query/segment.h"
#include "query/words.h"

namespace bifolio::query {

// Marks the runs of segments, some with dotted leaders, that end in numbers which never fall and could be
// pages. A price list has leaders too, but not such numbers.
std::vector<bool> contents_entries(std::span<const Segment> segments);

// Takes the dotted leaders, and a contents entry's page number, out of the words from `first` on, which are
// those of `text`.
void drop_pagination(std::vector<Word>& words, std::size_t first, std::string_view text, bool is_entry);

}  // namespace bifolio::query
