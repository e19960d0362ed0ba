#include "layout/tables/strokes.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "layout/underline.h"

namespace bifolio::layout::tables {
namespace {

// In ems of the page's text.
constexpr float kSameLine = 0.15F;    // Pieces of one border differ by rounding and by their thickness.
constexpr float kBridgedGap = 0.35F;  // Joins dashes and corners, but not the rules under two group headings.
constexpr float kShortest = 0.7F;     // A border is at least as long as a line of text is high.
constexpr float kEdgeReach = 0.4F;

// No table has more borders than this. Keeping the longest bounds the work on maps and plots.
constexpr std::size_t kMostStrokes = 1500;
// Shading behind a line of text is painted soon after that of its cell.
constexpr std::size_t kRecentFills = 64;

void add(std::vector<Stroke>& strokes, Stroke stroke) {
  if (std::isfinite(stroke.at + stroke.length()) && stroke.length() > 0) strokes.push_back(stroke);
}

void add_rule(Strokes& strokes, const Box& rule) {
  if (rule.width() >= rule.height()) add(strokes.horizontal, {rule.center().y, rule.left, rule.right});
  if (rule.width() <= rule.height()) add(strokes.vertical, {rule.center().x, rule.top, rule.bottom});
}

bool carries_on(const Fill& above, const Fill& below, float slack) {
  return above.color == below.color && y_overlap(above.box, below.box) > -slack &&
         x_overlap(above.box, below.box) > unite(above.box, below.box).width() - 2 * slack;
}

// The shaded areas as the eye sees them: word processors shade a cell, and then each of its lines again.
std::vector<Fill> visible_shading(const PageContent& page, const Box& inside, float slack) {
  std::vector<Fill> shading;
  for (const Fill& fill : page.fills) {
    if (fill.color == kPaper || !inside.contains(fill.box)) continue;
    const auto recent = std::span(shading).last(std::min(shading.size(), kRecentFills));
    const auto repeats = [&](const Fill& earlier) {
      return earlier.color == fill.color && earlier.box.grown(slack, slack).contains(fill.box);
    };
    if (std::ranges::any_of(recent, repeats)) continue;
    if (!shading.empty() && carries_on(shading.back(), fill, slack)) {
      shading.back().box = unite(shading.back().box, fill.box);
    } else {
      shading.push_back(fill);
    }
  }
  return shading;
}

std::vector<Stroke> joined(std::vector<Stroke> pieces, float em) {
  std::ranges::sort(pieces, {}, &Stroke::at);
  std::vector<Stroke> whole;
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto last =
        std::ranges::upper_bound(first, pieces.end(), first->at + kSameLine * em, {}, &Stroke::at);
    std::ranges::sort(first, last, {}, &Stroke::from);
    whole.push_back(*first);
    for (++first; first != last; ++first) {
      if (first->from > whole.back().to + kBridgedGap * em) whole.push_back(*first);
      whole.back().to = std::max(whole.back().to, first->to);
    }
  }
  std::erase_if(whole, [&](const Stroke& stroke) { return stroke.length() < kShortest * em; });
  if (whole.size() > kMostStrokes) {
    std::ranges::nth_element(whole, whole.begin() + kMostStrokes, std::greater{}, &Stroke::length);
    whole.resize(kMostStrokes);
  }
  std::ranges::sort(whole, {}, &Stroke::at);
  return whole;
}

// The underlines of links make stacks of even rules too.
void drop_underlines(std::span<const TextLine> lines, std::vector<Stroke>& strokes) {
  for (const TextLine& line : lines) {
    if (line.prose < Prose::wide) continue;
    const auto first = std::ranges::lower_bound(strokes, line.baseline, {}, &Stroke::at);
    for (auto stroke = first; stroke != strokes.end() && stroke->at < line.baseline + line.size / 2; ++stroke)
      if (underlines({stroke->from, stroke->at, stroke->to, stroke->at}, line, line.box.left, line.box.right))
        stroke->to = stroke->from;
  }
  std::erase_if(strokes, [](const Stroke& stroke) { return stroke.length() == 0; });
}

}  // namespace

Strokes find_strokes(const PageAnalysis& analysis, std::span<const Box> typed) {
  const PageContent& page = analysis.page;
  const float em = analysis.em;
  // What runs off a page is its decoration, but a picture may be cut close around a table.
  const float margin = analysis.origin == Origin::ocr ? INFINITY : -kSameLine * em;
  const Box inside = page.frame.grown(margin, margin);
  Strokes pieces;
  for (const Box& rule : page.rules)
    if (inside.contains(rule)) add_rule(pieces, rule);
  for (const Box& rule : typed) add_rule(pieces, rule);
  for (const auto& [box, color] : visible_shading(page, inside, kSameLine * em)) {
    for (const float y : {box.top, box.bottom}) add(pieces.horizontal, {y, box.left, box.right});
    for (const float x : {box.left, box.right}) add(pieces.vertical, {x, box.top, box.bottom});
  }
  Strokes strokes{joined(std::move(pieces.horizontal), em), joined(std::move(pieces.vertical), em)};
  drop_underlines(analysis.lines, strokes.horizontal);
  return strokes;
}

std::span<const Stroke> between(std::span<const Stroke> strokes, float low, float high) {
  const auto first = std::ranges::lower_bound(strokes, low, {}, &Stroke::at);
  return {first, std::ranges::upper_bound(first, strokes.end(), high, {}, &Stroke::at)};
}

Strokes strokes_in(const Strokes& strokes, const Box& box, float em) {
  const float reach = kEdgeReach * em;
  Strokes inside;
  for (const Stroke& stroke : between(strokes.horizontal, box.top - reach, box.bottom + reach)) {
    if (stroke.to > box.left + reach && stroke.from < box.right - reach) inside.horizontal.push_back(stroke);
  }
  for (const Stroke& stroke : between(strokes.vertical, box.left - reach, box.right + reach)) {
    if (stroke.to > box.top + reach && stroke.from < box.bottom - reach) inside.vertical.push_back(stroke);
  }
  return inside;
}

}  // namespace bifolio::layout::tables
