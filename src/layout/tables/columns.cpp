// Vertical rules are borders, and so are gutters. Every gap between two phrases votes for a gutter
// somewhere inside it, and every phrase votes against one through itself. The best place is chosen, the
// gaps that it explains withdraw, and so on. That gives the fewest columns that account for the gaps, so a
// heading set left over numbers set right is one column, and a heading over several columns hides none.
#include "layout/tables/columns.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace bifolio::layout::tables {
namespace {

constexpr float kLoneLineVote = 0.5F;  // A line with one phrase is often a label for the whole width.
constexpr float kOverhang = 0.3F;      // Ems that text may stick out of its column.
constexpr float kCellGap = 0.4F;       // Ems: at a gutter, a gap that is more than a word space.
constexpr std::size_t kMostColumns = 256;
// Within a ruled column, justified text makes wide gaps by chance, so a gutter has to be plain to see.
constexpr int kVotesInsideRules = 3;
constexpr float kShareInsideRules = 0.5F;

// One end of a phrase or of a gap.
struct Edge {
  float x = 0;
  float votes = 0, objections = 0;  // Positive at the left end, negative at the right.
  float gap_left = 0, gap_right = 0;
};

struct Gutter {
  float left = 0, right = 0;
  float votes = 0, objections = 0;

  float score() const { return votes - objections; }
};

Gutter best_gutter(std::span<const Edge> edges) {
  Gutter best, here;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    here = {edges[i].x, edges[i + 1].x, here.votes + edges[i].votes, here.objections + edges[i].objections};
    if (here.right <= here.left || here.votes < 1) continue;
    const bool wider = here.right - here.left > best.right - best.left;
    if (best.votes == 0 || here.score() > best.score() || (here.score() == best.score() && wider))
      best = here;
  }
  return best;
}

void add_gutters(const Draft& draft, float left, float right, bool inside_rules,
                 std::vector<Border>& borders) {
  std::vector<Edge> edges;
  int lines = 0;
  for (const TextLine& line : draft.lines) {
    const auto center = [](const Phrase& phrase) { return phrase.box.center().x; };
    const Phrase* before = nullptr;
    for (auto phrase = std::ranges::lower_bound(line.phrases, left, {}, center);
         phrase != line.phrases.end() && center(*phrase) < right; before = &*phrase++) {
      const float weight = line.phrases.size() == 1 ? kLoneLineVote : 1;
      edges.push_back({phrase->box.left, 0, weight});
      edges.push_back({phrase->box.right, 0, -weight});
      if (!before || before->box.right >= phrase->box.left) continue;
      edges.push_back({before->box.right, 1, 0, before->box.right, phrase->box.left});
      edges.push_back({phrase->box.left, -1, 0, before->box.right, phrase->box.left});
    }
    lines += before != nullptr;
  }
  std::ranges::sort(edges, {}, &Edge::x);
  while (borders.size() < kMostColumns) {
    const Gutter gutter = best_gutter(edges);
    if (gutter.score() <= 0) break;
    if (inside_rules && (gutter.votes < kVotesInsideRules || gutter.score() < kShareInsideRules * lines))
      break;
    const float x = (gutter.left + gutter.right) / 2;
    borders.push_back({x, {}});
    std::erase_if(edges, [&](const Edge& edge) {
      return edge.votes != 0 && edge.gap_left <= x && x <= edge.gap_right;
    });
  }
}

std::vector<Border> find_borders(const Draft& draft) {
  const Box& box = draft.area.box;
  std::vector<Border> borders =
      ruled_borders(draft.area.strokes.vertical, box.left + draft.em / 2, box.right - draft.em / 2, draft.em);
  if (borders.size() > kMostColumns) borders.resize(kMostColumns);
  const std::size_t ruled = borders.size();
  for (std::size_t i = 0; i <= ruled; ++i) {
    add_gutters(draft, i == 0 ? box.left : borders[i - 1].at, i == ruled ? box.right : borders[i].at,
                draft.area.evidence == Evidence::grid, borders);
  }
  std::ranges::sort(borders, {}, &Border::at);
  borders.insert(borders.begin(), {box.left, {}});
  borders.push_back({box.right, {}});
  return borders;
}

// Where a phrase is really two cells set close: the run that begins the second.
std::optional<std::size_t> second_cell(const PageContent& page, const Draft& draft, const Phrase& phrase) {
  float narrowest = phrase.size;
  for (std::size_t i = 1; i < phrase.runs.size(); ++i) {
    const Run& run = page.runs[phrase.runs[i]];
    if (run.space_before)
      narrowest = std::min(narrowest, run.box.left - page.runs[phrase.runs[i - 1]].box.right);
  }
  for (std::size_t i = 1; i < phrase.runs.size(); ++i) {
    const Box &left = page.runs[phrase.runs[i - 1]].box, &right = page.runs[phrase.runs[i]].box;
    const float gap = right.left - left.right;
    if (column_at(draft, left.center().x) == column_at(draft, right.center().x)) continue;
    const bool stands_out =
        gap > kCellGap * phrase.size && (phrase.runs.size() == 2 || gap > 1.5F * narrowest);
    if (stands_out || (phrase.content == Content::number && page.runs[phrase.runs[i]].space_before)) return i;
  }
  return std::nullopt;
}

void place(const PageContent& page, const Draft& draft, TextLine& line) {
  std::vector<Phrase> placed;
  const auto add = [&](Phrase phrase) {
    const float overhang = std::min(kOverhang * phrase.size, phrase.box.width() / 2);
    phrase.first_column = column_at(draft, phrase.box.left + overhang);
    phrase.last_column = std::max(phrase.first_column, column_at(draft, phrase.box.right - overhang));
    if (!placed.empty() && placed.back().last_column >= phrase.first_column) {
      Phrase& before = placed.back();
      if (before.last_column > before.first_column) {
        before.last_column = std::max(before.first_column, phrase.first_column - 1);
      } else if (phrase.last_column > phrase.first_column) {
        ++phrase.first_column;
      }
    }
    placed.push_back(phrase);
  };
  for (Phrase rest : line.phrases) {
    while (column_at(draft, rest.box.left) != column_at(draft, rest.box.right)) {
      const auto cut = second_cell(page, draft, rest);
      if (!cut) break;
      add(phrase_of(page, rest.runs.first(*cut)));
      rest = phrase_of(page, rest.runs.subspan(*cut));
    }
    add(rest);
  }
  line.phrases = std::move(placed);
}

}  // namespace

int column_at(const Draft& draft, float x) {
  const auto inner = std::span(draft.column_borders).subspan(1, draft.column_borders.size() - 2);
  return std::ranges::upper_bound(inner, x, {}, &Border::at) - inner.begin();
}

void divide_columns(const PageContent& page, Draft& draft) {
  draft.column_borders = find_borders(draft);
  std::vector<Box> filled(draft.column_borders.size() - 1);
  for (TextLine& line : draft.lines) {
    place(page, draft, line);
    for (const Phrase& phrase : line.phrases) {
      Box& box = filled[phrase.first_column];
      if (phrase.first_column == phrase.last_column) box = unite(box, phrase.box);
    }
  }
  draft.columns.clear();
  for (std::size_t i = 0; i < filled.size(); ++i) {
    const Column whole{draft.column_borders[i].at, draft.column_borders[i + 1].at};
    draft.columns.push_back(filled[i].empty() ? whole : Column{filled[i].left, filled[i].right});
  }
}

}  // namespace bifolio::layout::tables
