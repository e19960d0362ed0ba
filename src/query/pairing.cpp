// Whole segments are aligned first, each within its section, which leaves gaps. What is in the gaps is then
// paired by ever weaker evidence: the same text elsewhere (a move), rows with the same label, shared words in
// the same gap, shared phrases anywhere (a move with edits), and last the mere place.
//
// Shared words are found with each side of a gap run together. So a paragraph that one version breaks at a
// page, a column, a figure or a table and the other does not, or a table that one reads as text, pairs up and
// shows no change.
#include "query/pairing.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "query/align.h"
#include "query/fold.h"
#include "query/sections.h"
#include "query/stop.h"
#include "render/remarks.h"

namespace bifolio::query {
namespace {

using List = std::vector<int>;

constexpr int kPhrase = 4;  // So many words in a row are not shared by chance.
// A shorter text may well be written twice, so it moves only in its section.
constexpr int kDistinctiveWords = 8;
constexpr double kSimilar = 0.5;    // The share of two texts' words that makes one an edit of the other.
constexpr double kContained = 0.6;  // The share of a text, in phrases, that makes it part of another.

// It goes wherever the page has room.
bool floats(const Segment& segment) {
  return render::is_picture(segment.kind) || segment.kind == BlockKind::caption ||
         segment.kind == BlockKind::seal;
}

bool is_running_head(const Version& version, int index) {
  const Segment& segment = version.segments[index];
  return version.streams[index] == Stream::heads &&
         (!is_furniture(segment.kind) || segment.stretches[0].part.block->recurs);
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

List list_of(const Version& version, Stream stream) {
  List list;
  for (int i = 0; i < std::ssize(version.segments); ++i)
    if (version.streams[i] == stream && !version.words_of(i).empty()) list.push_back(i);
  return list;
}

class Pairer {
 public:
  Pairer(const Version& a, const Version& b, const std::stop_token& stop)
      : a_(a),
        b_(b),
        stop_(stop),
        sections_(shared_sections(a, b, stop)),
        a_taken_(a.segments.size()),
        b_taken_(b.segments.size()),
        swapped_(a.segments.size()) {}

  std::vector<Pairing> run() {
    for (const Stream stream : {Stream::text, Stream::notes, Stream::heads}) find_gaps(stream);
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
  struct Move {
    int from = 0, to = 0;
    std::size_t source = 0, target = 0;  // Among the gaps.
  };

  std::vector<Hunk> align(const List& a, const List& b) const {
    const auto keys = [](const List& list, const Version& version, std::span<const std::uint64_t> sections) {
      return keys_by(list, [&](int i) {
        return version.streams[i] == Stream::text ? hashed(version.keys[i], sections[i]) : version.keys[i];
      });
    };
    return differences(keys(a, a_, sections_.before), keys(b, b_, sections_.after), stop_);
  }

  // Figures and captions that keep their own order may lie anywhere in their section.
  void drop_unchanged_floats(List& a, List& b) {
    const auto floats_of = [](const List& list, const Version& version) {
      return List(std::from_range,
                  list | std::views::filter([&](int i) { return floats(version.segments[i]); }));
    };
    const List old_floats = floats_of(a, a_), new_floats = floats_of(b, b_);
    for (const Hunk& same : agreements(align(old_floats, new_floats), old_floats.size(), new_floats.size())) {
      for (const int segment : part_of(old_floats, same.a)) a_taken_[segment] = true;
      for (const int segment : part_of(new_floats, same.b)) b_taken_[segment] = true;
    }
    std::erase_if(a, [&](int segment) { return a_taken_[segment]; });
    std::erase_if(b, [&](int segment) { return b_taken_[segment]; });
  }

  void find_gaps(Stream stream) {
    List a = list_of(a_, stream), b = list_of(b_, stream);
    drop_unchanged_floats(a, b);
    const auto is_old_row = [&](int i) { return a_.segments[i].is_row(); };
    const auto is_new_row = [&](int i) { return b_.segments[i].is_row(); };
    std::optional<int> text_end;  // In `a`, of the last gap, if that has no rows.
    for (const Hunk& hunk : align(a, b)) {
      const List before = part_of(a, hunk.a), after = part_of(b, hunk.b);
      const bool is_text =
          std::ranges::none_of(before, is_old_row) && std::ranges::none_of(after, is_new_row);
      const bool rounds_table =
          is_text && text_end && std::all_of(a.begin() + *text_end, a.begin() + hunk.a.begin, is_old_row);
      if (!rounds_table)
        gaps_.push_back({.old_previous = at_or_none(a, hunk.a.begin - 1),
                         .new_previous = at_or_none(b, hunk.b.begin - 1)});
      Pairing& gap = gaps_.back();
      gap.before.append_range(before);
      gap.after.append_range(after);
      gap.old_next = at_or_none(a, hunk.a.end);
      gap.new_next = at_or_none(b, hunk.b.end);
      text_end = is_text ? std::optional(hunk.a.end) : std::nullopt;
    }
  }

  void add(const Pairing& gap, List before, List after, bool moved = false) {
    for (const int segment : before) a_taken_[segment] = true;
    for (const int segment : after) b_taken_[segment] = true;
    pairings_.push_back({std::move(before), std::move(after), moved, gap.old_previous, gap.old_next,
                         gap.new_previous, gap.new_next});
  }

  // A running head has no one place, and a note or a head that the other version read as running text has not
  // moved. A comment is never so misread, unless the other format has none.
  void add_move(const Pairing& gap, int from, int to) {
    const bool has_comment =
        a_.segments[from].kind == BlockKind::comment || b_.segments[to].kind == BlockKind::comment;
    const bool moved = a_.streams[from] == b_.streams[to]
                           ? !is_running_head(a_, from) && !is_running_head(b_, to)
                           : has_comment && a_.scope.same_format;
    add(gap, {from}, {to}, moved);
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
      fail_if_stopped(stop_);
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

  std::vector<Move> find_moves() const {
    std::unordered_set<std::uint64_t> sectionless;  // What either version has outside its running text.
    for (const Version* version : {&a_, &b_})
      for (std::size_t i = 0; i < version->keys.size(); ++i)
        if (version->streams[i] != Stream::text) sectionless.insert(version->keys[i]);
    const auto key_of = [&](const Version& version, int index) {
      const Segment& segment = version.segments[index];
      const std::uint64_t key = version.keys[index];
      const bool travels = version.words_of(index).size() >= kDistinctiveWords ||
                           segment.kind == BlockKind::heading || sectionless.contains(key);
      return travels || segment.section == Segment::kNone ? key : hashed(key, version.keys[segment.section]);
    };
    std::unordered_multimap<std::uint64_t, Move> removed;
    for (std::size_t gap = gaps_.size(); gap-- > 0;)
      for (const int segment : gaps_[gap].before | std::views::reverse)
        removed.emplace(key_of(a_, segment), Move{.from = segment, .source = gap});
    std::vector<Move> moves;
    for (std::size_t gap = 0; gap < gaps_.size(); ++gap) {
      for (const int segment : gaps_[gap].after) {
        const auto found = removed.find(key_of(b_, segment));
        if (found == removed.end()) continue;
        moves.push_back({found->second.from, segment, found->second.source, gap});
        removed.erase(found);
      }
    }
    return moves;
  }

  // Texts that take each other's places under other headings have not moved: what each section says changed.
  void pair_identical() {
    const std::vector<Move> moves = find_moves();
    const std::unordered_set<int> movers(std::from_range, moves | std::views::transform(&Move::from));
    const auto leaves_section = [&](const Move& move) {
      const Segment& segment = a_.segments[move.from];
      return a_.streams[move.from] == Stream::text && b_.streams[move.to] == Stream::text &&
             segment.kind != BlockKind::heading && !movers.contains(segment.section) &&
             move.source != move.target && sections_.before[move.from] != sections_.after[move.to];
    };
    std::vector<bool> loses(gaps_.size()), gains(gaps_.size());
    for (const Move& move : moves | std::views::filter(leaves_section))
      loses[move.source] = gains[move.target] = true;
    for (const Move& move : moves) {
      swapped_[move.from] = leaves_section(move) && gains[move.source] && loses[move.target];
      if (!swapped_[move.from]) add_move(gaps_[move.target], move.from, move.to);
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
    const std::vector<Hunk> hunks =
        differences(keys_by(gap.before, [&](int i) { return label(a_, i); }),
                    keys_by(gap.after, [&](int i) { return label(b_, i); }), stop_);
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
    for (const Hunk& same : agreements(differences(keys_of(a), keys_of(b), stop_), a.size(), b.size())) {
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
        if (!swapped_[segment])
          for (const std::uint64_t phrase : phrases_of(a_.words_of(segment)))
            holders.emplace(phrase, segment);
    for (const Pairing& gap : gaps_) {
      for (const int segment : gap.after) {
        fail_if_stopped(stop_);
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
  const std::stop_token& stop_;
  const SharedSections sections_;
  std::vector<bool> a_taken_, b_taken_;
  std::vector<bool> swapped_;  // Of `a_`: it changed places with a text of another section.
  std::vector<Pairing> gaps_, pairings_;
};

}  // namespace

std::vector<Pairing> pair_segments(const Version& before, const Version& after, const std::stop_token& stop) {
  return Pairer(before, after, stop).run();
}

}  // namespace bifolio::query
