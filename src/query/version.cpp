#include "query/version.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "query/contents.h"
#include "query/fold.h"
#include "query/stop.h"
#include "query/underlying.h"

namespace bifolio::query {
namespace {

Stream stream_of(const Segment& segment, const Heads& heads) {
  if (heads.include(segment)) return Stream::heads;
  return segment.kind == BlockKind::footnote || segment.kind == BlockKind::comment ? Stream::notes
                                                                                   : Stream::text;
}

std::uint64_t key_of(const Segment& segment, std::span<const Word> words, const Scope& scope) {
  std::uint64_t key = underlying_key(segment, scope);
  for (const Word& word : words) key = hashed(std::rotl(key, 1), word.key);
  for (const Cell& cell : segment.cells)
    if (!cell.text.empty()) key = hashed(key, cell.column);
  return key;
}

}  // namespace

Version::Version(const Document& document, const Scope& scope, const Heads& heads,
                 const std::stop_token& stop)
    : scope(scope), segments(segments_of(document, scope.descriptions)) {
  const std::vector<bool> contents = contents_entries(segments);
  has_contents = std::ranges::contains(contents, true);
  std::unordered_set<std::uint64_t> seen_heads;
  for (int i = 0; i < std::ssize(segments); ++i) {
    fail_if_stopped(stop);
    const Segment& segment = segments[i];
    const std::size_t first = starts.emplace_back(words.size());
    const bool is_head = streams.emplace_back(stream_of(segment, heads)) == Stream::heads;
    append_words(words, segment.text, i);
    if (is_head)
      heads.drop_page_number(words, first, segment);
    else
      drop_pagination(words, first, segment.text.plain, contents[i]);
    keys.push_back(key_of(segment, std::span(words).subspan(first), scope));
    // Each sheet has heads of its own.
    if (is_head && document.paging != Paging::sheets && !seen_heads.insert(keys.back()).second)
      words.resize(first);
  }
  starts.push_back(words.size());
}

std::vector<Word> Version::words_of(std::span<const int> some) const {
  std::vector<Word> all;
  for (const int segment : some) all.append_range(words_of(segment));
  return all;
}

}  // namespace bifolio::query
