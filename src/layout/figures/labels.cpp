#include "layout/figures/labels.h"

#include <algorithm>
#include <cmath>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kLabelReach = 1.6f;  // Sizes of the label, from the figure to its near edge.
constexpr float kTickReach = 3.5f;   // The same for a tick, since the axis between may not be drawn.
constexpr float kSmallType = 0.93f;  // Of the prose: 9 pt beside 10 pt is small.
constexpr float kLargeType = 1.2f;
constexpr int kLegendWords = 6;
constexpr int kCategories = 3;
constexpr std::size_t kRecentLabels = 64;
constexpr int kRings = 4;  // Ticks, an axis title, and two rows of a legend.

// Digits with their signs, separators and a unit of one letter, or several such in a row.
bool is_numeric(const PageContent& page, const TextLine& line) {
  int digits = 0, letters = 0;
  for (const int id : line.runs)
    for (const char32_t c : to_utf32(page.runs[id].text)) {
      digits += is_digit(c);
      letters += is_letter(c);
    }
  return digits > 0 && letters <= digits / 2;
}

bool is_set_like(const PageContent& page, const TextLine& a, const TextLine& b) {
  return page.runs[a.runs[0]].font == page.runs[b.runs[0]].font && std::abs(a.size - b.size) < a.size / 20;
}

// One of a row of names along the foot of a chart.
bool is_category(const TextLine& line, const Box& art, PageText& text) {
  const auto is_name = [&](const Phrase& phrase) {
    return !phrase.prose && phrase.line.box.width() < art.width() / kCategories &&
           x_overlap(phrase.line.box, art) > 0;
  };
  return line.box.center().y > art.bottom && x_overlap(line.box, art) > 0 &&
         std::ranges::count_if(text.level_with(line.box), is_name) >= kCategories;
}

// Beside a figure, a short line may as well be a heading, a list item or the end of a caption.
bool looks_like_label(const Figure& figure, const PageContent& page, PageText& text, const TextLine& line) {
  // OCR cannot tell the size of a few digits.
  if (is_numeric(page, line))
    return line.size < kLargeType * text.em() || is_scanned(page.runs[line.runs[0]]);
  if (is_category(line, figure.art, text)) return true;
  if (text.has_prose() && line.size < kSmallType * text.em()) return true;
  const bool prose_size = text.has_prose() && std::abs(line.size - text.em()) < text.em() / 20;
  const std::span recent = std::span(figure.labels).last(std::min(figure.labels.size(), kRecentLabels));
  return !prose_size && std::ranges::any_of(recent, [&](const Phrase* label) {
    return is_set_like(page, line, label->line);
  });
}

// The rest of its line is prose, or a caption that has begun further left.
bool continues_prose(const Phrase& phrase, PageText& text) {
  const Box& box = phrase.line.box;
  return std::ranges::any_of(text.level_with(box), [&](const Phrase& other) {
    return other.prose && x_overlap(other.line.box, box) > -(other.caption ? 3 : 1) * phrase.line.size;
  });
}

void take(Figure& figure, Phrase& phrase) {
  phrase.taken = true;
  figure.labels.push_back(&phrase);
}

}  // namespace

void take_inner_labels(Figure& figure, PageText& text) {
  for (Phrase& phrase : text.inside(figure.art))
    if (!phrase.prose && !continues_prose(phrase, text)) take(figure, phrase);
}

void take_legend(Figure& figure, PageText& text) {
  for (Phrase& phrase : text.inside(figure.art))
    if (!phrase.claimed && !phrase.caption && phrase.words <= kLegendWords &&
        phrase.line.size < kSmallType * text.em())
      take(figure, phrase);
}

void take_outer_labels(Figure& figure, const PageContent& page, PageText& text) {
  for (int ring = 0; ring < kRings; ++ring) {
    const Box box = figure.bounds();
    const std::size_t before = figure.labels.size();
    for (Phrase& phrase : text.level_with(box.grown(0, (kLabelReach + 1) * text.em()))) {
      const TextLine& line = phrase.line;
      const float dx = -x_overlap(box, line.box), dy = -y_overlap(box, line.box);
      if (phrase.taken || phrase.prose || dy > kLabelReach * line.size || dx > kTickReach * line.size)
        continue;
      if (dx > kLabelReach * line.size && (ring > 0 || !is_numeric(page, line))) continue;
      if (looks_like_label(figure, page, text, line) && !continues_prose(phrase, text)) take(figure, phrase);
    }
    if (figure.labels.size() == before) return;
  }
}

void release_labels(Figure& figure, std::size_t kept) {
  for (Phrase* label : std::span(figure.labels).subspan(kept)) label->taken = false;
  figure.labels.resize(kept);
}

Box Figure::bounds() const {
  Box box = art;
  for (const Phrase* label : labels) box = unite(box, label->line.box);
  return box;
}

}  // namespace bifolio::layout
