#include "query/underlying.h"

#include <algorithm>
#include <bit>
#include <functional>

#include <fmt/format.h>

#include "query/align.h"
#include "query/fold.h"

namespace bifolio::query {
namespace {

// Some words, and what lies behind them.
struct Underlying {
  const Segment* segment = nullptr;
  std::size_t begin = 0, end = 0;
  std::string behind;

  Text words() const { return shown(*segment, begin, end); }
};

// A link within the document leads to a page or a bookmark, whose name says nothing.
std::string_view target_of(const StyledSpan& span) {
  std::string_view target = span.style.link;
  if (target.ends_with('/')) target.remove_suffix(1);
  return target.starts_with('#') ? std::string_view{} : target;
}

// A link is one however many lines or styles it has.
void append_links(std::vector<Underlying>& links, const Segment& segment) {
  for (const StyledSpan& span : segment.text.spans) {
    const std::string_view target = target_of(span);
    if (target.empty()) continue;
    const bool goes_on = !links.empty() && links.back().behind == target &&
                         (!segment.is_row() ||
                          segment.cell_at(span.begin) == links.back().segment->cell_at(links.back().begin));
    if (!goes_on)
      links.push_back({&segment, span.begin, span.end, std::string(target)});
    else if (links.back().segment == &segment)
      links.back().end = span.end;
  }
}

// Zero unless the segment is a cell that stands alone on its sheet.
double lone_value(const Segment& segment) { return segment.stretches.front().part.block->value; }

// With the 15 digits that a spreadsheet keeps. Behind a cell of text there is nothing.
void append_values(std::vector<Underlying>& values, const Segment& segment) {
  std::size_t begin = 0;
  const auto append = [&](std::string_view text, double value) {
    const bool is_text = value == 0 && text.find_first_of("123456789") != std::string_view::npos;
    values.push_back({&segment, begin, begin + text.size(), is_text ? "" : fmt::format("{:.15g}", value)});
    begin += text.size() + 1;
  };
  for (const Cell& cell : segment.cells) append(cell.text.plain, cell.value);
  if (!segment.is_row()) append(segment.text.plain, lone_value(segment));
}

std::vector<Underlying> gathered(const Version& version, std::span<const int> segments,
                                 void (*append)(std::vector<Underlying>&, const Segment&)) {
  std::vector<Underlying> all;
  for (const int segment : segments) append(all, version.segments[segment]);
  return all;
}

std::vector<Hunk> differences_by(const std::vector<Underlying>& a, const std::vector<Underlying>& b,
                                 const auto& text_of) {
  const auto keys = [&](const std::vector<Underlying>& all) {
    std::vector<std::uint64_t> hashes(all.size());
    std::ranges::transform(all, hashes.begin(), std::hash<std::string>{}, text_of);
    return hashes;
  };
  return differences(keys(a), keys(b));
}

Edit edit_of(const Underlying& was, const Underlying& is, const Version& after, std::string_view relation) {
  Edit edit{wording_at(*was.segment, was.begin, {was.behind}), wording_at(*is.segment, is.begin, {is.behind}),
            (is.behind.empty() ? was : is).words()};
  edit.lead.append(fmt::format(", {} ", relation));
  if (is.segment->is_row()) edit.column_title = column_title(after.segments, *is.segment, edit.after.column);
  return edit;
}

// An address says the same whether or not it can be clicked.
bool is_spelled_out(const Underlying& link) {
  const std::string words = link.words().plain;
  return words.contains('.') && (link.behind + '/').contains(words);
}

}  // namespace

std::uint64_t underlying_key(const Segment& segment, const Scope& scope) {
  std::uint64_t key = kEmptyHash;
  std::vector<Underlying> links;
  if (scope.links) append_links(links, segment);
  for (const Underlying& link : links) key = hashed(key, std::hash<std::string>{}(link.behind));
  const auto add = [&](double value) {
    if (scope.values && value != 0) key = hashed(std::rotl(key, 1), std::bit_cast<std::uint64_t>(value));
  };
  for (const Cell& cell : segment.cells) add(cell.value);
  add(lone_value(segment));
  return key;
}

std::vector<Edit> underlying_edits(const Version& before, std::span<const int> old_segments,
                                   const Version& after, std::span<const int> new_segments) {
  std::vector<Edit> edits;
  if (after.scope.links) {
    const std::vector<Underlying> a = gathered(before, old_segments, append_links),
                                  b = gathered(after, new_segments, append_links);
    const Underlying no_old{&before.segments[old_segments[0]]}, no_new{&after.segments[new_segments[0]]};
    for (const auto& [gone, come] : differences_by(a, b, &Underlying::behind)) {
      for (int i = 0; i < std::max(gone.size(), come.size()); ++i) {
        const Underlying& was = i < gone.size() ? a[gone.begin + i] : no_old;
        const Underlying& is = i < come.size() ? b[come.begin + i] : no_new;
        const auto says_more = [](const Underlying& link) {
          return !link.behind.empty() && !is_spelled_out(link);
        };
        if (says_more(was) || says_more(is)) edits.push_back(edit_of(was, is, after, "a link to"));
      }
    }
  }
  if (after.scope.values) {
    const std::vector<Underlying> a = gathered(before, old_segments, append_values),
                                  b = gathered(after, new_segments, append_values);
    const std::vector<Hunk> hunks =
        differences_by(a, b, [](const Underlying& cell) { return cell.words().plain; });
    for (const auto& [old_cells, new_cells] : agreements(hunks, a.size(), b.size())) {
      for (int i = 0; i < old_cells.size(); ++i) {
        const Underlying &was = a[old_cells.begin + i], &is = b[new_cells.begin + i];
        if (!was.behind.empty() && !is.behind.empty() && was.behind != is.behind)
          edits.push_back(edit_of(was, is, after, "stored as"));
      }
    }
  }
  return edits;
}

}  // namespace bifolio::query
