// Myers's algorithm finds the fewest edits, in time that grows with their square. So it gets a fixed number
// of them. When that is not enough, the sequences are split at what occurs exactly once in each, as patience
// diff does. When nothing does, the path that got furthest is kept and the search starts again from its end.
#include "query/align.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "query/fold.h"
#include "query/stop.h"

namespace bifolio::query {
namespace {

using Keys = std::span<const std::uint64_t>;
using Pair = std::pair<int, int>;

constexpr int kMostEdits = 256;
constexpr int kMostSplits = 6;  // Levels of splitting; each reads all that it splits.

// The places where the same `length` keys follow, once in each sequence, by their place in the first.
std::vector<Pair> unique_pairs(Keys a, Keys b, int length) {
  std::vector<std::pair<std::uint64_t, int>> grams;  // Places in `b` count on from the end of `a`.
  for (const auto& [keys, origin] : {std::pair{a, 0}, {b, static_cast<int>(a.size())}})
    for (int i = 0; i + length <= std::ssize(keys); ++i)
      grams.emplace_back(std::ranges::fold_left(keys.subspan(i, length), kEmptyHash,
                                                [](std::uint64_t hash, std::uint64_t key) {
                                                  return hashed(std::rotl(hash, 1), key);
                                                }),
                         origin + i);
  std::ranges::sort(grams);
  std::vector<Pair> pairs;
  for (const auto same :
       grams | std::views::chunk_by([](const auto& x, const auto& y) { return x.first == y.first; })) {
    if (same.size() != 2) continue;
    const int i = same[0].second, j = same[1].second - std::ssize(a);
    if (i < std::ssize(a) && j >= 0 && a[i] == b[j]) pairs.emplace_back(i, j);
  }
  std::ranges::sort(pairs);
  return pairs;
}

// The most pairs that are in order on the second side too.
std::vector<Pair> longest_rising(const std::vector<Pair>& pairs) {
  std::vector<int> ends, before(pairs.size());
  for (int i = 0; i < std::ssize(pairs); ++i) {
    const auto place =
        std::ranges::lower_bound(ends, pairs[i].second, {}, [&](int end) { return pairs[end].second; });
    before[i] = place == ends.begin() ? -1 : place[-1];
    if (place == ends.end())
      ends.push_back(i);
    else
      *place = i;
  }
  std::vector<Pair> rising;
  for (int i = ends.empty() ? -1 : ends.back(); i >= 0; i = before[i]) rising.push_back(pairs[i]);
  std::ranges::reverse(rising);
  return rising;
}

class Aligner {
 public:
  Aligner(Keys a, Keys b, const std::stop_token& stop) : a_(a), b_(b), stop_(stop) {}

  std::vector<Hunk> run() {
    align({{0, static_cast<int>(a_.size())}, {0, static_cast<int>(b_.size())}}, 0);
    return std::move(hunks_);
  }

 private:
  void add(const Hunk& hunk) {
    if (hunk.a.size() == 0 && hunk.b.size() == 0) return;
    if (hunks_.empty() || hunks_.back().a.end != hunk.a.begin || hunks_.back().b.end != hunk.b.begin)
      return hunks_.push_back(hunk);
    hunks_.back().a.end = hunk.a.end;
    hunks_.back().b.end = hunk.b.end;
  }

  void align(Hunk area, int depth) {
    auto& [a, b] = area;
    for (; a.size() > 0 && b.size() > 0 && a_[a.begin] == b_[b.begin]; ++a.begin) ++b.begin;
    for (; a.size() > 0 && b.size() > 0 && a_[a.end - 1] == b_[b.end - 1]; --a.end) --b.end;
    for (bool may_split = depth < kMostSplits; a.size() > 0 && b.size() > 0; may_split = false) {
      fail_if_stopped(stop_);
      const auto [edits, diagonal] = search(area);
      const int x = reach(edits, diagonal), y = x - diagonal;
      if (may_split && (x < a.size() || y < b.size()) && split(area, depth)) return;
      keep_path(area, edits, diagonal);
      a.begin += x;
      b.begin += y;
    }
    add(area);
  }

  bool split(Hunk area, int depth) {
    const Keys a = a_.subspan(area.a.begin, area.a.size()), b = b_.subspan(area.b.begin, area.b.size());
    std::vector<Pair> pins = longest_rising(unique_pairs(a, b, 3));
    if (pins.empty()) pins = longest_rising(unique_pairs(a, b, 1));
    if (pins.empty()) return false;
    const Pair origin{area.a.begin, area.b.begin};
    for (const auto& [i, j] : pins) {
      align({{area.a.begin, origin.first + i}, {area.b.begin, origin.second + j}}, depth + 1);
      area.a.begin = origin.first + i + 1;
      area.b.begin = origin.second + j + 1;
    }
    align(area, depth + 1);
    return true;
  }

  // How far into `a` a path with so many edits gets on a diagonal x - y; negative where there is none.
  int& reach(int edits, int diagonal) { return reach_[edits * (edits + 1) / 2 + (diagonal + edits) / 2]; }

  // Where the last edit of such a path leaves it, and whether that edit was a deletion.
  std::pair<int, bool> step(const Hunk& area, int edits, int diagonal) {
    int deleted = diagonal > -edits ? reach(edits - 1, diagonal - 1) : -1;
    int inserted = diagonal < edits ? reach(edits - 1, diagonal + 1) : -1;
    deleted = deleted >= 0 && deleted < area.a.size() ? deleted + 1 : -1;
    if (inserted - diagonal > area.b.size()) inserted = -1;
    return {std::max(deleted, inserted), deleted > inserted};
  }

  // The edits and the diagonal of the path that ends the area, or else of the one that gets furthest.
  Pair search(const Hunk& area) {
    reach_.clear();
    Pair best;
    int furthest = -1;
    for (int edits = 0; edits <= kMostEdits; ++edits) {
      for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
        int x = edits == 0 ? 0 : step(area, edits, diagonal).first;
        while (x >= 0 && x < area.a.size() && x - diagonal < area.b.size() &&
               a_[area.a.begin + x] == b_[area.b.begin + x - diagonal])
          ++x;
        reach_.push_back(x);
        if (x < 0 || 2 * x - diagonal <= furthest) continue;
        furthest = 2 * x - diagonal;
        best = {edits, diagonal};
        if (furthest == area.a.size() + area.b.size()) return best;
      }
    }
    return best;
  }

  void keep_path(const Hunk& area, int edits, int diagonal) {
    std::vector<Hunk> backwards;
    for (; edits > 0; --edits) {
      const auto [x, deleted] = step(area, edits, diagonal);
      const int i = area.a.begin + x, j = area.b.begin + x - diagonal;
      backwards.push_back({{i - deleted, i}, {j - !deleted, j}});
      diagonal += deleted ? -1 : 1;
    }
    for (const Hunk& hunk : backwards | std::views::reverse) add(hunk);
  }

  Keys a_, b_;
  const std::stop_token& stop_;
  std::vector<int> reach_;
  std::vector<Hunk> hunks_;
};

}  // namespace

std::vector<Hunk> differences(Keys a, Keys b, const std::stop_token& stop) {
  return Aligner(a, b, stop).run();
}

std::vector<Hunk> agreements(std::span<const Hunk> hunks, int a_size, int b_size) {
  std::vector<Hunk> same;
  int a = 0, b = 0;
  for (const Hunk& hunk : hunks) {
    if (hunk.a.begin > a) same.push_back({{a, hunk.a.begin}, {b, hunk.b.begin}});
    a = hunk.a.end;
    b = hunk.b.end;
  }
  if (a < a_size) same.push_back({{a, a_size}, {b, b_size}});
  return same;
}

}  // namespace bifolio::query
