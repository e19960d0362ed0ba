#include "layout/paragraphs/leading.h"

#include <algorithm>

#include "layout/paragraphs/wrapping.h"

namespace bifolio::layout {
namespace {

constexpr float kSizeClass = 0.04f;      // Sizes this close share a leading.
constexpr std::size_t kProseShare = 12;  // On a page with any prose, one line in so many runs on.
constexpr float kFlush = 0.3f;           // Ems from the margin: punctuation may hang over it.
constexpr float kJustifiedShare = 0.9f;
constexpr std::size_t kFewestJustified = 3;  // Lines. Fewer may reach the margin by chance.

}  // namespace

Leading::Leading(std::span<const Passage> passages) {
  std::vector<Pitch> samples;
  std::size_t lines = 0, running = 0, flush = 0;
  for (const Passage& passage : passages)
    for (std::size_t i = 1; i < passage.lines.size(); ++i, ++lines) {
      const TextLine &a = passage.lines[i - 1], &b = passage.lines[i];
      const bool full = wraps(a, b, passage.column.right),
                 sure = runs_on(a, b) || (full && opens_caseless(b));
      const float size = (a.size + b.size) / 2, ems = (b.baseline - a.baseline) / size;
      running += sure;
      flush += sure && passage.column.right - a.box.right < kFlush * a.size;
      if ((sure || full) && has_same_size(a, b) && a.bold == b.bold &&
          ems < (sure ? kDoubleSpacing : kSingleSpacing))
        samples.push_back({size, ems});
    }
  has_prose_ = running > lines / kProseShare || lines < kProseShare;
  justified_ = flush >= kFewestJustified && flush > kJustifiedShare * running;

  std::ranges::stable_sort(samples, {}, &Pitch::size);
  for (auto begin = samples.begin(); begin != samples.end();) {
    const auto end =
        std::ranges::upper_bound(begin, samples.end(), begin->size * (1 + kSizeClass), {}, &Pitch::size);
    const auto median = begin + (end - begin - 1) / 2;
    std::ranges::nth_element(begin, median, end, {}, &Pitch::ems);
    pitches_.push_back(*median);
    begin = end;
  }
}

float Leading::for_size(float size) const {
  const auto found = std::ranges::lower_bound(pitches_, size * (1 - kSizeClass), {}, &Pitch::size);
  return found != pitches_.end() && found->size <= size * (1 + kSizeClass) ? found->ems : 0;
}

}  // namespace bifolio::layout
