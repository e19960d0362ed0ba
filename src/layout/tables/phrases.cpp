#include "layout/tables/phrases.h"

#include <algorithm>
#include <ranges>

#include "layout/tables/word_gaps.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kAscent = 0.8F;
constexpr float kLevel = 0.05F;
constexpr float kSlopingLine = 0.6F;
constexpr float kTurnedWordGap = 0.75F;

std::vector<Phrase> chain(const PageContent& page, RunIds runs, std::span<const TextLine* const> line_of,
                          const auto& joins) {
  std::vector<Phrase> phrases;
  for (const RunIds phrase : runs | std::views::chunk_by(joins))
    phrases.push_back(phrase_of(page, phrase, line_of[phrase.front()]));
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

bool closes_gaps(const TableLine& line, const TableLine& divided) {
  std::size_t closed = 0;
  auto cover = line.phrases.begin();
  for (const auto& [left, right] : divided.phrases | std::views::pairwise) {
    while (cover != line.phrases.end() && cover->box.right < right.box.left) ++cover;
    closed += cover != line.phrases.end() && cover->box.left < left.box.right;
  }
  return 2 * closed >= divided.phrases.size();
}

Phrase phrase_of(const PageContent& page, RunIds runs, const TextLine* line) {
  Phrase phrase{.runs = runs,
                .line = line,
                .first_word = page.runs[runs.front()].text,
                .last_word = page.runs[runs.back()].text,
                .box = page.runs[runs.front()].box,
                .content = content_of(page, runs)};
  const Run* main = &page.runs[runs.front()];
  for (const int id : runs) {
    const Run& run = page.runs[id];
    phrase.box.left = std::min(phrase.box.left, run.box.left);
    phrase.box.right = std::max(phrase.box.right, run.box.right);
    const bool script = run.size < kScriptSize * main->size && run.baseline != main->baseline;
    if (!script && run.size * run.box.width() > main->size * main->box.width()) main = &run;
  }
  phrase.size = main->size;
  phrase.bold = run_font(page, *main).bold;
  phrase.box.top = main->baseline - kAscent * main->size;
  phrase.box.bottom = phrase.box.top + main->size;
  if (!line) return phrase;
  phrase.in_paragraph = line->prose == Prose::paragraph && is_wide(phrase.box, phrase.size);
  if (line->runs.front() == runs.front()) phrase.caption = line->caption;
  return phrase;
}

std::vector<Phrase> find_phrases(const PageContent& page, std::vector<int>& runs,
                                 std::span<const TextLine* const> line_of, std::span<const Stroke> vertical) {
  const auto are_neighbours = [&](int a, int b) {
    return one_phrase(page, page.runs[a], page.runs[b], vertical);
  };
  // A phrase may also hold several pieces, as a currency sign and its amount are. Those meet once sorted.
  std::vector<Phrase> parts = chain(
      page, runs, line_of, [&](int a, int b) { return line_of[a] == line_of[b] && are_neighbours(a, b); });
  std::vector<int> ordered;
  ordered.reserve(runs.size());
  for_each_line(std::span(parts), [&](std::span<Phrase> line) {
    std::ranges::sort(line, {}, left_of);
    for (const Phrase& part : line) ordered.append_range(part.runs);
  });
  runs = std::move(ordered);
  return chain(page, runs, line_of, are_neighbours);
}

std::vector<Phrase> turned_phrases(const PageContent& page, RunIds runs) {
  const auto follows = [&](int a, int b) {
    const Box &first = page.runs[a].box, &second = page.runs[b].box;
    return x_overlap(first, second) > first.width() / 2 &&
           y_overlap(first, second) > -kTurnedWordGap * page.runs[a].size;
  };
  std::vector<Phrase> phrases;
  for (const RunIds line : runs | std::views::chunk_by(follows)) {
    Phrase& phrase = phrases.emplace_back(phrase_of(page, line, nullptr));
    const float middle = unite(page.runs[line.front()].box, page.runs[line.back()].box).center().y;
    phrase.box.top = middle - phrase.size / 2;
    phrase.box.bottom = middle + phrase.size / 2;
    phrase.turned = true;
  }
  return phrases;
}

std::vector<TableLine> lines_of(std::span<const Phrase> phrases) {
  std::vector<TableLine> lines;
  for_each_line(phrases, [&](std::span<const Phrase> members) {
    TableLine& line = lines.emplace_back(std::vector(members.begin(), members.end()));
    std::ranges::sort(line.phrases, {}, left_of);
    for (const Phrase& phrase : members) line.box = unite(line.box, phrase.box);
  });
  return lines;
}

}  // namespace bifolio::layout::tables
