#include "layout/tags/strays.h"

#include <algorithm>
#include <cmath>

#include "layout/lines.h"

namespace bifolio::layout::tags {
namespace {

// In ems.
constexpr float kReach = 2;  // Along the line; as far as a list's number stands from its text.
constexpr float kSameLine = 0.5F, kNextLine = 1.6F;

// `tagged` is sorted by baseline.
int neighbour_of(const PageContent& page, const TextLine& piece, RunIds tagged) {
  const auto baseline = [&](int id) { return page.runs[id].baseline; };
  int nearest = kNone;
  float least = kReach * piece.size;
  for (auto id = std::ranges::lower_bound(tagged, piece.baseline - kSameLine * piece.size, {}, baseline);
       id != tagged.end() && baseline(*id) <= piece.baseline + kSameLine * piece.size; ++id) {
    const float gap = -x_overlap(page.runs[*id].box, piece.box);
    if (gap < least) nearest = *id;
    least = std::min(least, gap);
  }
  return nearest;
}

}  // namespace

std::vector<int> adopt_strays(const PageContent& page, RunIds runs) {
  std::vector<int> tags(page.runs.size(), kNone), tagged, strays;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    tags[id] = run.tag;
    // A hyphen that only breaks a word is an artifact, and the rest of the word needs it to be joined.
    if (run.tag == kNone && run.text == "-" && !run.space_before && id > 0) tags[id] = tags[id - 1];
    if (run.direction != Direction::right) continue;
    if (run.tag != kNone) tagged.push_back(id);
    if (tags[id] == kNone && !run.artifact) strays.push_back(id);
  }
  if (strays.empty()) return tags;
  std::ranges::sort(tagged, {}, [&](int id) { return page.runs[id].baseline; });
  const TextLine* previous = nullptr;
  for (const TextLine& piece : find_pieces(page, strays)) {
    const int neighbour = neighbour_of(page, piece, tagged);
    int tag = neighbour == kNone ? kNone : tags[neighbour];
    // What was adopted may wrap onto a line of its own.
    if (tag == kNone && previous && previous->runs.back() + 1 == piece.runs.front() &&
        std::abs(piece.baseline - previous->baseline) < kNextLine * piece.size)
      tag = tags[previous->runs.back()];
    for (const int id : piece.runs) tags[id] = tag;
    previous = &piece;
  }
  return tags;
}

}  // namespace bifolio::layout::tags
