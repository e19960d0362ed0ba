#include "layout/figures/page_text.h"

#include <algorithm>
#include <cmath>

#include "layout/line_text.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kNarrowestColumn = 10;     // Ems. Newspapers go down to about 12.
constexpr int kLineWords = 4;              // A full line of the narrowest column has this many.
constexpr int kSentenceWords = 11;         // Longer than labels are, so prose even with no line near it.
constexpr float kLinePitch = 2.1f;         // Ems between baselines, up to double spacing.
constexpr float kIndent = 3;               // Ems between the left ends of the lines of a paragraph.
constexpr std::size_t kStackedLines = 5;   // More than a legend or a box of a diagram has.
constexpr std::size_t kLookBack = 4;       // Some producers write their columns row by row.
constexpr float kEmsInPage = 60;           // Across the shorter side of a page of usual type.
constexpr std::size_t kMostInBand = 2000;  // Bounds the work for a mark on a page of countless labels.

float middle(const Phrase& phrase) { return phrase.line.box.center().y; }

int words_in(const PageContent& page, const TextLine& line) {
  int words = 0;
  for (const int id : line.runs) {
    const Run& run = page.runs[id];
    const char32_t first = first_code_point(run.text);
    if (is_unspaced(first))
      words += count_words(run.text);
    else
      words += is_letter(first) && run.space_before;
  }
  return words + 1;
}

bool opens_caption(const PageContent& page, const TextLine& line) {
  constexpr std::string_view kNames =
      "figure fig figura figuur abbildung abb chart graph diagram scheme exhibit рис рисунок 图 图表 図 圖 "
      "그림";
  if (!is_letter(first_code_point(page.runs[line.runs[0]].text))) return false;
  const std::string start =
      plain_text(page, RunIds(line.runs).first(std::min<std::size_t>(3, line.runs.size())));
  const std::string_view name = leading_letters(start);
  return std::ranges::any_of(start, is_digit) && is_listed(lower_case(name), kNames);
}

bool follows(const TextLine& above, const TextLine& below) {
  const float pitch = below.baseline - above.baseline;
  return pitch > above.size / 2 && pitch < kLinePitch * above.size &&
         std::abs(above.size - below.size) < above.size / 6 &&
         std::abs(above.box.left - below.box.left) < kIndent * above.size;
}

// A full line with another line of its paragraph under it makes both prose. So does a long stack of shorter
// lines, which is a narrow column or a listing.
void mark_prose(const PageContent& page, std::span<Phrase> phrases) {
  std::vector<bool> full(phrases.size());
  std::size_t stacked = 0;
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    Phrase& phrase = phrases[i];
    phrase.words = words_in(page, phrase.line);
    full[i] = phrase.words >= kLineWords && phrase.line.box.width() >= kNarrowestColumn * phrase.line.size;
    phrase.caption = opens_caption(page, phrase.line);
    phrase.prose = phrase.caption || phrase.words >= kSentenceWords;
    for (std::size_t j = i - std::min(i, kLookBack); j < i; ++j) {
      if (!full[j] || !(full[i] || phrases[j].prose) || !follows(phrases[j].line, phrase.line)) continue;
      phrase.prose = phrases[j].prose = true;
    }

    const Run& first = page.runs[phrase.line.runs[0]];
    const bool runs_on = is_lower(first_code_point(first.text)) || run_font(page, first).monospace;
    stacked = i > 0 && runs_on && follows(phrases[i - 1].line, phrase.line) ? stacked + 1 : 0;
    if (stacked < kStackedLines) continue;
    for (std::size_t j = i - kStackedLines; j <= i; ++j) phrases[j].prose = true;
  }
}

// What tags and tables have taken still shows which marks are only a ground for text.
std::vector<int> claimed_runs(const PageContent& page, RunIds free) {
  std::vector<int> claimed;
  std::ranges::set_difference(std::views::iota(0, static_cast<int>(page.runs.size())), free,
                              std::back_inserter(claimed));
  std::erase_if(claimed, [&](int id) {
    const Run& run = page.runs[id];
    return run.direction != Direction::right || !std::isfinite(run.box.area() + run.baseline + run.size);
  });
  return claimed;
}

}  // namespace

PageText::PageText(const PageContent& page, RunIds runs) {
  for (TextLine& line : find_pieces(page, runs)) phrases_.push_back({std::move(line)});
  mark_prose(page, phrases_);
  for (TextLine& line : find_pieces(page, claimed_runs(page, runs)))
    phrases_.push_back({.line = std::move(line), .prose = true, .claimed = true});
  std::erase_if(phrases_, [](const Phrase& phrase) { return std::isnan(middle(phrase)); });
  std::ranges::sort(phrases_, {}, middle);

  std::vector<float> sizes;
  for (const Phrase& phrase : phrases_)
    if (phrase.prose && phrase.line.size > 0) sizes.push_back(phrase.line.size);
  has_prose_ = !sizes.empty();
  std::ranges::sort(sizes);
  em_ = has_prose_ ? sizes[sizes.size() / 2] : std::min(page.frame.width(), page.frame.height()) / kEmsInPage;
}

std::span<Phrase> PageText::level_with(const Box& area) {
  const auto first = std::ranges::lower_bound(phrases_, area.top, {}, middle);
  const auto last = std::ranges::upper_bound(first, phrases_.end(), area.bottom, {}, middle);
  return {first, std::min<std::size_t>(last - first, kMostInBand)};
}

}  // namespace bifolio::layout
