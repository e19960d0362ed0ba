// Vertical rules are borders, and so are gutters. Every gap between two phrases votes for a gutter
// somewhere inside it, and every phrase votes against one through itself. The best place is chosen, the
// gaps that it explains withdraw, and so on. That gives the fewest columns that account for the gaps, so a
// heading set left over numbers set right is one column, and a heading over several columns hides none.
#include "layout/tables/columns.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "layout/tables/tables.h"
#include "layout/tables/word_gaps.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kLoneLineVote = 0.5F;     // A line with one phrase is often a label for the whole width.
constexpr float kNarrowGapVote = 0.375F;  // Justified lines have such gaps too, so it takes three in line.
constexpr float kStaggeredVote = 0.5F;    // A cell between two lines has a gap with each.
constexpr float kOverhang = 0.3F;         // Ems that text may stick out of its column.
constexpr float kCellGap = 0.4F;          // Ems: at a gutter, a gap that is more than a word space.
constexpr float kWideSpace = 1.5F;        // Against the usual one.
constexpr float kWidestSpacer = 2;        // Ems.
constexpr float kFlush = 0.2F;            // Ems.
constexpr int kHeadingLines = 3;
// Within a ruled column, justified text makes wide gaps by chance, so a gutter has to be plain to see.
constexpr float kVotesInsideRules = 3;
constexpr float kShareInsideRules = 0.33F;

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

// Whether each of two neighbouring runs stands under a heading of its own.
bool are_headed_apart(const PageContent& page, const TableCandidate& candidate, const Run& left,
                      const Run& right) {
  for (const TableLine& line : candidate.lines | std::views::take(kHeadingLines)) {
    const Run* before = nullptr;
    for (const int id : line.phrases | std::views::transform(&Phrase::runs) | std::views::join) {
      const Run& run = page.runs[id];
      if (is_plain_bullet(run.text)) return false;
      if (before && std::abs(run.box.left - right.box.left) < kFlush * right.size &&
          is_letter(first_code_point(run.text)) && x_overlap(before->box, left.box) > 0 &&
          run.box.left - before->box.right > kCellGap * run.size)
        return true;
      before = &run;
    }
  }
  return false;
}

// Whether the space before a phrase's run `i` is wider than a word space. A tick or a per cent sign keeps to
// its neighbour, unless it has a column to itself.
bool could_part_cells(const PageContent& page, const TableCandidate& candidate, const Phrase& phrase,
                      std::size_t i) {
  const Run &left = page.runs[phrase.runs[i - 1]], &right = page.runs[phrase.runs[i]];
  if (right.box.left - left.box.right <=
          std::max(kCellGap, kWideSpace * candidate.scanned_space) * phrase.size ||
      phrase.in_paragraph || run_font(page, left).monospace)
    return false;
  if (is_plain_bullet(left.text) || right.text == "%") return are_headed_apart(page, candidate, left, right);
  return !are_inseparable(left, right) &&
         (is_letter(first_code_point(right.text)) || opens_number(right.text));
}

// A till or a typewriter leaves as much between words as a typesetter does between cells.
float usual_scanned_space(const PageContent& page, std::span<const TableLine> lines) {
  std::vector<float> spaces;
  for (const Phrase& phrase : lines | std::views::transform(&TableLine::phrases) | std::views::join)
    for (const auto [a, b] : phrase.runs | std::views::pairwise)
      if (is_scanned(page.runs[b]) && is_letter(last_code_point(page.runs[a].text)) &&
          !is_unspaced(last_code_point(page.runs[a].text)))
        spaces.push_back((page.runs[b].box.left - page.runs[a].box.right) / phrase.size);
  const auto median = spaces.begin() + spaces.size() / 2;
  std::ranges::nth_element(spaces, median);
  return spaces.empty() ? 0 : *median;
}

struct Gap {
  float from = 0, to = 0;
};

// Cells that are centred in a taller row stand side by side on lines that only overlap.
std::vector<Gap> staggered_gaps(std::span<const TableLine> lines) {
  const auto addresses = std::views::transform([](const Phrase& phrase) { return &phrase; });
  const auto left_of = [](const Phrase* phrase) { return phrase->box.left; };
  std::vector<Gap> gaps;
  for (const auto& [above, below] : lines | std::views::pairwise) {
    if (y_overlap(above.box, below.box) <= 0) continue;
    std::vector<const Phrase*> phrases;
    std::ranges::merge(above.phrases | addresses, below.phrases | addresses, std::back_inserter(phrases), {},
                       left_of, left_of);
    for (const auto [left, right] : phrases | std::views::pairwise) {
      const bool staggered = std::abs(left->middle() - right->middle()) > kStagger * left->size;
      if (staggered && right->box.left - left->box.right > left->size)
        gaps.push_back({left->box.right, right->box.left});
    }
  }
  return gaps;
}

void add_gutters(const PageContent& page, const TableCandidate& candidate, std::span<const Gap> staggered,
                 float left, float right, std::vector<Border>& borders) {
  const bool inside_rules = candidate.area.evidence == Evidence::grid;
  std::vector<Edge> edges;
  const auto add_gap = [&](float from, float to, float vote) {
    edges.push_back({from, vote, 0, from, to});
    edges.push_back({to, -vote, 0, from, to});
  };
  int lines = 0;
  for (const TableLine& line : candidate.lines) {
    const auto center = [](const Phrase& phrase) { return phrase.box.center().x; };
    const Phrase* before = nullptr;
    for (auto phrase = std::ranges::lower_bound(line.phrases, left, {}, center);
         phrase != line.phrases.end() && center(*phrase) < right; before = &*phrase++) {
      const float weight = !line.is_divided() ? kLoneLineVote : 1;
      edges.push_back({phrase->box.left, 0, weight});
      edges.push_back({phrase->box.right, 0, -weight});
      if (before && before->box.right < phrase->box.left) add_gap(before->box.right, phrase->box.left, 1);
      for (std::size_t i = 1; i < phrase->runs.size(); ++i) {
        // The spaces that OCR reports are too inexact to vote.
        if (is_scanned(page.runs[phrase->runs[i]]) || !could_part_cells(page, candidate, *phrase, i))
          continue;
        const float from = page.runs[phrase->runs[i - 1]].box.right, to = page.runs[phrase->runs[i]].box.left;
        add_gap(from, to, kNarrowGapVote);
        edges.push_back({from, 0, -weight});
        edges.push_back({to, 0, weight});
      }
    }
    lines += before != nullptr;
  }
  for (const auto [from, to] : staggered) {
    if (from > left && to < right) add_gap(from, to, kStaggeredVote);
  }
  std::ranges::sort(edges, {}, &Edge::x);
  while (borders.size() < kMostColumns) {
    const Gutter gutter = best_gutter(edges);
    if (gutter.score() <= 0) break;
    if (inside_rules && (gutter.votes < std::max(kVotesInsideRules, kShareInsideRules * lines) ||
                         gutter.objections > kShareInsideRules * gutter.votes))
      break;
    const float x = (gutter.left + gutter.right) / 2;
    borders.push_back({x, {}});
    std::erase_if(edges, [&](const Edge& edge) {
      return edge.votes != 0 && edge.gap_left <= x && x <= edge.gap_right;
    });
  }
}

// The places between amounts and their signs.
std::vector<Gap> gaps_in_amounts(const PageContent& page, std::span<const TableLine> lines) {
  std::vector<Gap> gaps;
  for (const TableLine& line : lines)
    for (const Phrase& phrase : line.phrases)
      for (const auto [a, b] : phrase.runs | std::views::pairwise)
        if (const Run &left = page.runs[a], &right = page.runs[b];
            phrase.content != Content::words && are_inseparable(left, right))
          gaps.push_back({left.box.center().x, right.box.center().x});
  return gaps;
}

// Without those that only set off a sign or a narrow, empty spacer.
std::vector<Border> ruled_column_borders(const PageContent& page, const TableCandidate& candidate) {
  if (candidate.area.strokes.vertical.empty()) return {};
  const std::vector<Gap> in_amounts = gaps_in_amounts(page, candidate.lines);
  const Box& box = candidate.area.box;
  std::vector<float> centers;
  for (const TableLine& line : candidate.lines) {
    for (const Phrase& phrase : line.phrases) centers.push_back(phrase.box.center().x);
  }
  std::ranges::sort(centers);
  const auto is_empty = [&](float left, float right) {
    return std::ranges::lower_bound(centers, left) == std::ranges::lower_bound(centers, right);
  };
  const auto is_spacer = [&](float left, float right) {
    return right - left < kWidestSpacer * candidate.em && is_empty(left, right);
  };
  // Stripes show the edges of cells that HTML keeps for currency signs. Headings run across those.
  const auto is_overrun = [&](float left, const Border& border) {
    const auto crosses = [&](const Phrase& phrase) {
      return phrase.box.left < border.at && border.at < phrase.box.right;
    };
    return is_empty(left, border.at) && border.share_drawn(box.top, box.bottom) < 0.5F &&
           std::ranges::any_of(
               candidate.lines | std::views::transform(&TableLine::phrases) | std::views::join, crosses);
  };
  std::vector<Border> borders;
  float left = box.left;
  for (Border& border : ruled_borders(candidate.area.strokes.vertical, box.left, box.right, candidate.em)) {
    if (borders.size() == kMostColumns || is_spacer(border.at, box.right)) break;
    if (is_overrun(left, border) || std::ranges::any_of(in_amounts, [&](const Gap& gap) {
          return gap.from < border.at && border.at < gap.to;
        }))
      continue;
    if (!is_spacer(std::exchange(left, border.at), border.at)) {
      borders.push_back(std::move(border));
    } else if (!borders.empty()) {
      borders.back().strokes.append_range(border.strokes);
    }
  }
  return borders;
}

std::vector<Border> find_borders(const PageContent& page, const TableCandidate& candidate) {
  const Box& box = candidate.area.box;
  std::vector<Border> borders = ruled_column_borders(page, candidate);
  const std::size_t ruled = borders.size();
  const std::vector<Gap> staggered = staggered_gaps(candidate.lines);
  for (std::size_t i = 0; i <= ruled; ++i) {
    add_gutters(page, candidate, staggered, i == 0 ? box.left : borders[i - 1].at,
                i == ruled ? box.right : borders[i].at, borders);
  }
  std::ranges::sort(borders, {}, &Border::at);
  borders.insert(borders.begin(), {box.left, {}});
  borders.push_back({box.right, {}});
  return borders;
}

// Where a phrase is really two cells set close: the run that begins the second.
std::optional<std::size_t> second_cell(const PageContent& page, const TableCandidate& candidate,
                                       const Phrase& phrase) {
  for (std::size_t i = 1; i < phrase.runs.size(); ++i) {
    const Run &left = page.runs[phrase.runs[i - 1]], &right = page.runs[phrase.runs[i]];
    if (column_at(candidate, left.box.center().x) == column_at(candidate, right.box.center().x)) continue;
    if (could_part_cells(page, candidate, phrase, i) ||
        (phrase.content == Content::number && !are_inseparable(left, right) && right.space_before &&
         !leaves_open(left.text)))
      return i;
  }
  return std::nullopt;
}

}  // namespace

int column_at(const TableCandidate& candidate, float x) {
  const auto inner = std::span(candidate.column_borders).subspan(1, candidate.column_borders.size() - 2);
  return std::ranges::upper_bound(inner, x, {}, &Border::at) - inner.begin();
}

void place_in_columns(const PageContent& page, const TableCandidate& candidate, TableLine& line) {
  std::vector<Phrase> placed;
  const auto add = [&](Phrase phrase) {
    const float overhang = std::min(kOverhang * phrase.size, phrase.box.width() / 2);
    phrase.first_column = column_at(candidate, phrase.box.left + overhang);
    phrase.last_column = std::max(phrase.first_column, column_at(candidate, phrase.box.right - overhang));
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
    while (column_at(candidate, rest.box.left) != column_at(candidate, rest.box.right)) {
      const auto cut = second_cell(page, candidate, rest);
      if (!cut) break;
      add(phrase_of(page, rest.runs.first(*cut), rest.line));
      rest = phrase_of(page, rest.runs.subspan(*cut), rest.line);
    }
    add(rest);
  }
  line.phrases = std::move(placed);
}

void divide_columns(const PageContent& page, TableCandidate& candidate) {
  candidate.scanned_space = usual_scanned_space(page, candidate.lines);
  candidate.column_borders = find_borders(page, candidate);
  std::vector<Box> filled(candidate.column_borders.size() - 1);
  for (TableLine& line : candidate.lines) {
    place_in_columns(page, candidate, line);
    for (const Phrase& phrase : line.phrases) {
      Box& box = filled[phrase.first_column];
      if (phrase.first_column == phrase.last_column) box = unite(box, phrase.box);
    }
  }
  candidate.columns.clear();
  for (std::size_t i = 0; i < filled.size(); ++i) {
    const Column whole{candidate.column_borders[i].at, candidate.column_borders[i + 1].at};
    candidate.columns.push_back(filled[i].empty() ? whole
                                                  : Column{std::max(filled[i].left, whole.left),
                                                           std::min(filled[i].right, whole.right)});
  }
}

}  // namespace bifolio::layout::tables
