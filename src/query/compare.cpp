#include "query/compare.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "query/pairing.h"
#include "query/stop.h"
#include "query/underlying.h"

namespace bifolio::query {
namespace {

using Kind = Change::Kind;

std::vector<int> unread_pages(const Document& document) {
  std::vector<int> pages;
  for (const Page& page : document.pages)
    if (!is_complete(page)) pages.push_back(page.number);
  return pages;
}

// Those of which no running text at all was read.
std::vector<int> blank_pages(const Document& document) {
  std::vector<int> pages = unread_pages(document);
  std::erase_if(pages, [&](int number) {
    return !std::ranges::all_of(find_page(document, number)->blocks, [](const Block& block) {
      return is_furniture(block.kind) || (block.text.empty() && !render::has_table(block));
    });
  });
  return pages;
}

// Whether something between these two segments may have gone unread.
bool is_blind(const Version& version, const std::vector<int>& unread, int previous, int next) {
  const int first =
      previous == Segment::kNone ? 0 : version.segments[previous].stretches.back().part.page->number;
  const int last = next == Segment::kNone ? std::numeric_limits<int>::max() : version.segments[next].page();
  const auto found = std::ranges::lower_bound(unread, first);
  return found != unread.end() && *found <= last;
}

Side side_of(const Version& version, const std::vector<int>& segments) {
  if (segments.empty()) return {};
  const Segment& first = version.segments[segments.front()];
  Side side{.row = first.row, .order = segments.front(), .anchor = anchor_of(first)};
  for (const int index : segments) {
    if (!side.text.empty()) side.text.append(" ");
    side.text.append(shown(version.segments[index]));
    for (const Stretch& stretch : version.segments[index].stretches)
      if (side.parts.empty() || side.parts.back() != stretch.part) side.parts.push_back(stretch.part);
  }
  return side;
}

class Comparer {
 public:
  Comparer(const Document& original, const Document& modified, const std::stop_token& stop)
      : stop_(stop),
        scope_(scope_of(original, modified)),
        heads_(original, modified),
        before_(original, scope_, heads_, stop),
        after_(modified, scope_, heads_, stop),
        blank_before_(blank_pages(original)),
        blank_after_(blank_pages(modified)),
        result_{{}, unread_pages(original), unread_pages(modified), scope_.left_out} {}

  Comparison run() {
    std::vector<Pairing> pairings = pair_segments(before_, after_, stop_);
    std::ranges::sort(pairings, {}, [&](const Pairing& pairing) {
      return pairing.after.empty() ? std::tuple(is_head(pairing), pairing.new_previous, 1, pairing.before[0])
                                   : std::tuple(is_head(pairing), pairing.after[0], 0, 0);
    });
    for (const Pairing& pairing : pairings) describe(pairing);
    if (before_.has_contents || after_.has_contents)
      result_.left_out.emplace_back("the page numbers in the table of contents");
    return std::move(result_);
  }

 private:
  bool is_head(const Pairing& pairing) const {
    return (pairing.after.empty() ? before_.streams[pairing.before[0]] : after_.streams[pairing.after[0]]) ==
           Stream::heads;
  }

  void describe(const Pairing& pairing) {
    fail_if_stopped(stop_);
    const bool is_new = pairing.before.empty(), is_gone = pairing.after.empty();
    std::vector<Edit> edits;
    if (!is_new && !is_gone) edits = edits_between(before_, pairing.before, after_, pairing.after);
    Kind kind = is_new ? Kind::added : is_gone ? Kind::removed : pairing.moved ? Kind::moved : Kind::changed;
    if ((is_new && is_blind(before_, result_.unread_before, pairing.old_previous, pairing.old_next)) ||
        (is_gone && is_blind(after_, result_.unread_after, pairing.new_previous, pairing.new_next)))
      kind = Kind::unknown;
    if (kind == Kind::changed)
      std::erase_if(edits, [&](const Edit& edit) { return runs_onto_unread_page(pairing, edit); });
    if (!is_new && !is_gone)
      edits.append_range(underlying_edits(before_, pairing.before, after_, pairing.after));
    if (kind == Kind::changed && edits.empty()) return;

    result_.changes.push_back({kind, side_of(before_, pairing.before), side_of(after_, pairing.after),
                               section_for(pairing), std::move(edits)});
  }

  // What was removed is filed where it would now stand, unless its whole section went.
  Text section_for(const Pairing& pairing) {
    if (is_head(pairing)) return {"Headers and footers"};
    if (!pairing.after.empty()) return section_of(after_.segments, after_.segments[pairing.after[0]]);
    const Segment& removed = before_.segments[pairing.before[0]];
    if (removed.kind == BlockKind::heading) removed_headings_.insert(pairing.before[0]);
    const bool as_it_was =
        removed.kind != BlockKind::paragraph && removed.kind != BlockKind::list_item && !removed.is_row();
    if (as_it_was || removed_headings_.contains(removed.section) || pairing.new_previous == Segment::kNone)
      return section_of(before_.segments, removed);
    return section_of(after_.segments, after_.segments[pairing.new_previous]);
  }

  // A passage that seems to have lost its start or its end may only have it on a page that was not read.
  bool runs_onto_unread_page(const Pairing& pairing, const Edit& edit) const {
    const bool is_deletion = edit.after.text.empty();
    if ((!is_deletion && !edit.before.text.empty()) || edit.after.row != Segment::kNone) return false;
    const Version& shorter = is_deletion ? after_ : before_;
    const std::vector<int>& unread = is_deletion ? blank_after_ : blank_before_;
    const std::vector<int>& segments = is_deletion ? pairing.after : pairing.before;
    const int previous = is_deletion ? pairing.new_previous : pairing.old_previous;
    const int next = is_deletion ? pairing.new_next : pairing.old_next;
    const auto turns_page = [&](int from, int to) {
      return is_blind(shorter, unread, from, to) &&
             (from == Segment::kNone || to == Segment::kNone ||
              shorter.segments[from].page() != shorter.segments[to].page());
    };
    return (edit.lead.empty() && turns_page(previous, segments.front())) ||
           (edit.trail.empty() && turns_page(segments.back(), next));
  }

  const std::stop_token& stop_;
  const Scope scope_;
  const Heads heads_;
  const Version before_, after_;
  const std::vector<int> blank_before_, blank_after_;
  Comparison result_;
  std::set<int> removed_headings_;
};

}  // namespace

std::string_view name_of(Change::Kind kind) {
  constexpr std::array kNames{"added", "removed", "changed", "moved", "not compared"};
  return kNames.at(std::to_underlying(kind));
}

Comparison compare(const Document& original, const Document& modified, const std::stop_token& stop) {
  return Comparer(original, modified, stop).run();
}

}  // namespace bifolio::query
