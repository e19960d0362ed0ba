// Whole segments are aligned first, which leaves gaps. What is in the gaps is then paired by ever weaker
// evidence: the same text elsewhere (a move), rows with the same label, shared words in the same gap, shared
// phrases anywhere (a move with edits), and last the mere place.
//
// Shared words are found with each side of a gap run together. So a paragraph that one version breaks at a
// page or a column and the other does not, or a table that one reads as text, pairs up and shows no change.
// Footnotes are aligned among themselves, since the page decides where they fall in the text.
#include "query/pairing.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "model/unicode.h"
#include "query/align.h"
#include "query/fold.h"

namespace bifolio::query {
namespace {

using List = std::vector<int>;

constexpr int kPhrase = 4;  // So many words in a row are not shared by chance.
// A shorter text may well be written twice, so it moves only in its section.
constexpr int kDistinctiveWords = 8;
constexpr double kSimilar = 0.5;    // The share of two texts' words that makes one an edit of the other.
constexpr double kContained = 0.6;  // The share of a text, in phrases, that makes it part of another.

bool is_note(const Segment& segment) {
  return segment.kind == BlockKind::footnote || segment.kind == BlockKind::comment;
}

List part_of(const List& list, Extent extent) {
  return {list.begin() + extent.begin, list.begin() + extent.end};
}
int at_or_none(const List& list, int i) { return i >= 0 && i < std::ssize(list) ? list[i] : Segment::kNone; }

std::vector<std::uint64_t> keys_by(const List& list, const auto& key_of) {
  std::vector<std::uint64_t> keys(list.size());
  std::ranges::transform(list, keys.begin(), key_of);
  return keys;
}

std::string without_digits(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || is_digit(c); });
  return text;
}

// The first or last thing on its page, in the place of a running head.
bool is_at_edge(const Segment& segment) {
  const auto& [page, block] = segment.stretches[0].part;
  constexpr float kMargin = 0.12F;
  return !segment.is_row() && !block->box.empty() &&
         (block->box.bottom < kMargin * page->height || block->box.top > (1 - kMargin) * page->height);
}

class Pairer {
 public:
  Pairer(const Version& a, const Version& b)
      : a_(a), b_(b), a_taken_(a.segments.size()), b_taken_(b.segments.size()) {
    for (const Version* version : {&a, &b})
      for (const Segment& segment : version->segments)
        if (is_furniture(segment.kind)) running_heads_.insert(without_digits(segment.text.plain));
  }

  std::vector<Pairing> run() {
    find_gaps(false);
    find_gaps(true);
    pair_identical();
    refine(&Pairer::pair_labelled_rows);
    refine(&Pairer::pair_by_words);
    pair_by_phrases();
    refine(&Pairer::pair_by_place);
    for (const Pairing& gap : gaps_) {
      for (const int segment : gap.before) add(gap, {segment}, {});
      for (const int segment : gap.after) add(gap, {}, {segment});
    }
    return std::move(pairings_);
  }

 private:
  // What one version took for a running head is one in both.
  List stream(const Version& version, bool notes) const {
    List list;
    for (int i = 0; i < std::ssize(version.segments); ++i) {
      const Segment& segment = version.segments[i];
      if (is_furniture(segment.kind) || is_note(segment) != notes || version.words_of(i).empty()) continue;
      if (segment.kind == BlockKind::heading || !is_at_edge(segment) ||
          !running_heads_.contains(without_digits(segment.text.plain)))
        list.push_back(i);
    }
    return list;
  }

  void find_gaps(bool notes) {
    const List a = stream(a_, notes), b = stream(b_, notes);
    for (const Hunk& hunk : differences(keys_by(a, [&](int i) { return a_.keys[i]; }),
                                        keys_by(b, [&](int i) { return b_.keys[i]; })))
      gaps_.push_back({part_of(a, hunk.a), part_of(b, hunk.b), false, at_or_none(a, hunk.a.begin - 1),
                       at_or_none(a, hunk.a.end), at_or_none(b, hunk.b.begin - 1),
                       at_or_none(b, hunk.b.end)});
  }

  void add(const Pairing& gap, List before, List after, bool moved = false) {
    for (const int segment : before) a_taken_[segment] = true;
    for (const int segment : after) b_taken_[segment] = true;
    pairings_.push_back({std::move(before), std::move(after), moved, gap.old_previous, gap.old_next,
                         gap.new_previous, gap.new_next});
  }

  // A note that the other version read as running text has not moved.
  void add_move(const Pairing& gap, int from, int to) {
    add(gap, {from}, {to}, is_note(a_.segments[from]) == is_note(b_.segments[to]));
  }

  void drop_taken() {
    for (Pairing& gap : gaps_) {
      std::erase_if(gap.before, [&](int segment) { return a_taken_[segment]; });
      std::erase_if(gap.after, [&](int segment) { return b_taken_[segment]; });
    }
  }

  // Runs a stage that pairs in order, and splits each gap at the pairings that it made.
  void refine(void (Pairer::*stage)(const Pairing&)) {
    std::vector<Pairing> smaller;
    for (const Pairing& gap : gaps_) {
      const std::size_t first = pairings_.size();
      if (!gap.before.empty() && !gap.after.empty()) (this->*stage)(gap);
      auto a = gap.before.begin(), b = gap.after.begin();
      Pairing rest{{}, {}, false, gap.old_previous, gap.old_next, gap.new_previous, gap.new_next};
      for (const Pairing& made : std::span(pairings_).subspan(first)) {
        const auto a_end = std::upper_bound(a, gap.before.end(), made.before.back());
        const auto b_end = std::upper_bound(b, gap.after.end(), made.after.back());
        smaller.push_back({{a, a_end},
                           {b, b_end},
                           false,
                           rest.old_previous,
                           made.before[0],
                           rest.new_previous,
                           made.after[0]});
        rest.old_previous = made.before.back();
        rest.new_previous = made.after.back();
        a = a_end;
        b = b_end;
      }
      rest.before.assign(a, gap.before.end());
      rest.after.assign(b, gap.after.end());
      smaller.push_back(std::move(rest));
    }
    gaps_ = std::move(smaller);
    drop_taken();
  }

  static std::uint64_t move_key(const Version& version, int segment) {
    const Segment& found = version.segments[segment];
    const bool travels =
        version.words_of(segment).size() >= kDistinctiveWords || found.kind == BlockKind::heading;
    return travels || found.section == Segment::kNone
               ? version.keys[segment]
               : hashed(version.keys[segment], version.keys[found.section]);
  }

  void pair_identical() {
    std::unordered_multimap<std::uint64_t, int> removed;
    for (const Pairing& gap : gaps_ | std::views::reverse)
      for (const int segment : gap.before | std::views::reverse)
        removed.emplace(move_key(a_, segment), segment);
    for (const Pairing& gap : gaps_) {
      for (const int segment : gap.after) {
        const auto found = removed.find(move_key(b_, segment));
        if (found == removed.end()) continue;
        add_move(gap, found->second, segment);
        removed.erase(found);
      }
    }
    drop_taken();
  }

  void pair_labelled_rows(const Pairing& gap) {
    const auto label = [](const Version& version, int i) {
      const Segment& segment = version.segments[i];
      const bool labelled = segment.is_row() && !segment.cells[0].text.empty();
      return labelled ? std::hash<std::string>{}(segment.cells[0].text.plain)
                      : std::hash<const void*>{}(&segment);
    };
    const std::vector<Hunk> hunks = differences(keys_by(gap.before, [&](int i) { return label(a_, i); }),
                                                keys_by(gap.after, [&](int i) { return label(b_, i); }));
    for (const auto& [a, b] : agreements(hunks, gap.before.size(), gap.after.size()))
      for (int i = 0; i < a.size(); ++i)
        if (a_.segments[gap.before[a.begin + i]].cells.size() > 1)
          add(gap, {gap.before[a.begin + i]}, {gap.after[b.begin + i]});
  }

  void pair_by_words(const Pairing& gap) {
    struct Shared {
      int words = 0, in_phrases = 0;
    };
    const std::vector<Word> a = a_.words_of(gap.before), b = b_.words_of(gap.after);
    std::map<std::pair<int, int>, Shared> links;
    for (const Hunk& same : agreements(differences(keys_of(a), keys_of(b)), a.size(), b.size())) {
      const bool is_phrase = same.a.size() >= std::min<int>(kPhrase, std::max(a.size(), b.size()));
      for (int i = 0; i < same.a.size(); ++i) {
        Shared& shared =
            links.try_emplace(links.end(), {a[same.a.begin + i].segment, b[same.b.begin + i].segment})
                ->second;
        ++shared.words;
        shared.in_phrases += is_phrase;
      }
    }
    List before, after;
    for (const auto& [segments, shared] : links) {
      const auto [from, to] = segments;
      const auto [fewer, more] = std::minmax({a_.words_of(from).size(), b_.words_of(to).size()});
      if (2 * shared.words < kSimilar * (fewer + more) && shared.in_phrases < kContained * fewer) continue;
      if (!before.empty() && before.back() != from && after.back() != to)
        add(gap, std::exchange(before, {}), std::exchange(after, {}));
      if (before.empty() || before.back() != from) before.push_back(from);
      if (after.empty() || after.back() != to) after.push_back(to);
    }
    if (!before.empty()) add(gap, before, after);
  }

  static std::vector<std::uint64_t> phrases_of(std::span<const Word> words) {
    std::vector<std::uint64_t> phrases;
    for (std::size_t i = 0; words.size() >= kDistinctiveWords && i + 3 <= words.size(); ++i)
      phrases.push_back(words[i].key ^ std::rotl(words[i + 1].key, 1) ^ std::rotl(words[i + 2].key, 2));
    return phrases;
  }

  void pair_by_phrases() {
    std::unordered_map<std::uint64_t, int> holders;
    for (const Pairing& gap : gaps_)
      for (const int segment : gap.before)
        for (const std::uint64_t phrase : phrases_of(a_.words_of(segment))) holders.emplace(phrase, segment);
    for (const Pairing& gap : gaps_) {
      for (const int segment : gap.after) {
        std::map<int, int> votes;
        for (const std::uint64_t phrase : phrases_of(b_.words_of(segment)))
          if (const auto found = holders.find(phrase); found != holders.end() && !a_taken_[found->second])
            ++votes[found->second];
        if (votes.empty()) continue;
        const auto [best, count] =
            *std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
        if (count >= kSimilar * std::max(a_.words_of(best).size(), b_.words_of(segment).size()))
          add_move(gap, best, segment);
      }
    }
    drop_taken();
  }

  // One block in the place of another, or as many rows as there were.
  void pair_by_place(const Pairing& gap) {
    const auto alike = [&](int from, int to) {
      const Segment &a = a_.segments[from], &b = b_.segments[to];
      return a.kind == b.kind && (gap.before.size() == 1 || a.is_row());
    };
    if (!std::ranges::equal(gap.before, gap.after, alike)) return;
    for (std::size_t i = 0; i < gap.before.size(); ++i) add(gap, {gap.before[i]}, {gap.after[i]});
  }

  const Version &a_, &b_;
  std::vector<bool> a_taken_, b_taken_;
  std::unordered_set<std::string> running_heads_;
  std::vector<Pairing> gaps_, pairings_;
};

}  // namespace

std::vector<Pairing> pair_segments(const Version& before, const Version& after) {
  return Pairer(before, after).run();
}

}  // namespace bifolio::query
