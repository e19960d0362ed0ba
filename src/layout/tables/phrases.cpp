#include "layout/tables/phrases.h"

#include <algorithm>
#include <ranges>

#include "layout/tables/prose_lines.h"
#include "layout/tables/word_gaps.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kAscent = 0.8F;
constexpr float kLevel = 0.05F;
constexpr float kSlopingLine = 0.6F;
constexpr float kTurnedWordGap = 0.75F;

std::vector<Phrase> chain(const PageContent& page, RunIds runs, std::span<const Stroke> vertical) {
  std::vector<Phrase> phrases;
  for (std::size_t first = 0, next = 1; first < runs.size(); ++next) {
    if (next < runs.size() && one_phrase(page, page.runs[runs[next - 1]], page.runs[runs[next]], vertical)) {
      continue;
    }
    phrases.push_back(phrase_of(page, runs.subspan(first, next - first)));
    first = next;
  }
  std::ranges::sort(phrases, {}, &Phrase::middle);
  return phrases;
}

// Calls `visit` with the phrases of each line.
template <typename P>
void for_each_line(std::span<P> phrases, const auto& visit) {
  for (auto first = phrases.begin(); first != phrases.end();) {
    const auto last = std::find_if(first + 1, phrases.end(), [&](const Phrase& phrase) {
      // The first phrase may be a stray, so one that is level with the one before it gets more room.
      const float em = std::min(phrase.size, first->size);
      const bool level = phrase.middle() - (&phrase)[-1].middle() < kLevel * em;
      return phrase.middle() - first->middle() > (level ? kSlopingLine : kStagger) * em;
    });
    visit(std::span(first, last));
    first = last;
  }
}

float left_of(const Phrase& phrase) { return phrase.box.left; }

}  // namespace

bool closes_gaps(const TextLine& line, const TextLine& divided) {
  std::size_t closed = 0;
  auto cover = line.phrases.begin();
  for (const auto& [left, right] : divided.phrases | std::views::pairwise) {
    while (cover != line.phrases.end() && cover->box.right < right.box.left) ++cover;
    closed += cover != line.phrases.end() && cover->box.left < left.box.right;
  }
  return 2 * closed >= divided.phrases.size();
}

Phrase phrase_of(const PageContent& page, RunIds runs) {
  Phrase phrase{.runs = runs,
                .first_word = page.runs[runs.front()].text,
                .last_word = page.runs[runs.back()].text,
                .box = page.runs[runs.front()].box,
                .content = content_of(page, runs)};
  const Run* main = &page.runs[runs.front()];
  for (const int id : runs) {
    const Run& run = page.runs[id];
    phrase.box.left = std::min(phrase.box.left, run.box.left);
    phrase.box.right = std::max(phrase.box.right, run.box.right);
    if (run.size * run.box.width() > main->size * main->box.width()) main = &run;
  }
  phrase.size = main->size;
  phrase.bold = page.fonts[main->font].bold;
  phrase.box.top = main->baseline - kAscent * main->size;
  phrase.box.bottom = phrase.box.top + main->size;
  return phrase;
}

std::vector<Phrase> find_phrases(const PageContent& page, std::vector<int>& runs,
                                 std::span<const Stroke> vertical) {
  // The stream's order keeps scripts with their words, but it may deliver a phrase in scattered pieces. So
  // chain once in that order, sort the pieces into lines, and chain again.
  std::vector<Phrase> pieces = chain(page, runs, vertical);
  std::vector<int> ordered;
  ordered.reserve(runs.size());
  for_each_line(std::span(pieces), [&](std::span<Phrase> line) {
    std::ranges::sort(line, {}, left_of);
    for (const Phrase& piece : line) {
      const auto added = ordered.insert(ordered.end(), piece.runs.begin(), piece.runs.end());
      if (page.runs[*added].box.left > page.runs[ordered.back()].box.left) std::reverse(added, ordered.end());
    }
  });
  runs = std::move(ordered);
  std::vector<Phrase> phrases = chain(page, runs, vertical);
  mark_paragraphs(page, runs, phrases);
  return phrases;
}

std::vector<Phrase> turned_phrases(const PageContent& page, RunIds runs) {
  const auto follows = [&](int a, int b) {
    const Box &first = page.runs[a].box, &second = page.runs[b].box;
    return x_overlap(first, second) > first.width() / 2 &&
           y_overlap(first, second) > -kTurnedWordGap * page.runs[a].size;
  };
  std::vector<Phrase> phrases;
  for (const RunIds line : runs | std::views::chunk_by(follows)) {
    Phrase& phrase = phrases.emplace_back(phrase_of(page, line));
    const float middle = unite(page.runs[line.front()].box, page.runs[line.back()].box).center().y;
    phrase.box.top = middle - phrase.size / 2;
    phrase.box.bottom = middle + phrase.size / 2;
    phrase.turned = true;
  }
  return phrases;
}

std::vector<TextLine> lines_of(std::span<const Phrase> phrases) {
  std::vector<TextLine> lines;
  for_each_line(phrases, [&](std::span<const Phrase> members) {
    TextLine& line = lines.emplace_back(std::vector(members.begin(), members.end()));
    std::ranges::sort(line.phrases, {}, left_of);
    for (const Phrase& phrase : members) line.box = unite(line.box, phrase.box);
  });
  return lines;
}

}  // namespace bifolio::layout::tables
