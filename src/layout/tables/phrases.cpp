#include "layout/tables/phrases.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kAscent = 0.8F;
constexpr float kWordGap = 0.75F;        // Wider than the spaces of all but the loosest justified line.
constexpr float kTypewriterGap = 0.95F;  // Between one space and two.
constexpr float kNumberGap = 0.45F;      // Wider than the space that groups digits.
constexpr float kValueGap = 0.6F;        // From a word to a number.
constexpr float kScannedGap = 1.3F;
constexpr float kLabelGap = 2.5F;  // From a bullet to its item.
constexpr float kHeadingGap = 2;   // From a section's number to its title.
constexpr float kCurrencyGap = 8;  // Accountants set the sign at the far left of the column.
constexpr float kScriptShift = 0.6F;
constexpr float kSameLine = 0.35F;
constexpr float kLevel = 0.05F;
constexpr float kParagraphWidth = 14;
constexpr float kParagraphPitch = 2.1F;
constexpr float kParagraphRag = 0.25F;  // Of the width: how far the ends of a paragraph's lines differ.

constexpr float kScannedSpace = 1.7F;  // Letters.
constexpr int kParagraphLines = 3;
constexpr std::size_t kLookAhead = 48;  // Phrases: the next line of a paragraph is among them.

float widest_gap(const PageContent& page, const Run& left, const Run& right) {
  if (is_plain_bullet(left.text)) return kLabelGap;
  if (is_currency_sign(left.text)) return kCurrencyGap;
  if (page.fonts[left.font].monospace) return kTypewriterGap;
  if (left.scanned_line != right.scanned_line) return kNumberGap;
  if (left.scanned_line != kNone) {
    if (is_digit(last_code_point(left.text)) && opens_number(right.text)) return kValueGap;
    // OCR does not know a typewriter's face, but its letters are as wide as its spaces.
    const float letter = (left.box.width() + right.box.width()) /
                         (count_code_points(left.text) + count_code_points(right.text));
    return std::clamp(kScannedSpace * letter / left.size, kWordGap, kScannedGap);
  }
  if (!opens_number(right.text)) return kWordGap;
  return is_digit(last_code_point(left.text)) || left.text.ends_with(')') || left.text.ends_with('%')
             ? kNumberGap
             : kValueGap;
}

bool one_phrase(const PageContent& page, const Run& left, const Run& right,
                std::span<const Stroke> vertical) {
  const float em = std::max(left.size, right.size);
  if (std::abs(left.baseline - right.baseline) > kScriptShift * em) return false;
  const float gap = -x_overlap(left.box, right.box);
  if (right.space_before && is_digit(right.text.front()) && is_whole_figure(left.text) &&
      is_whole_figure(right.text))
    return false;
  if (gap > kNumberGap * em && gap > widest_gap(page, left, right) * em) return false;
  if (left.text.ends_with("...") && is_digit(first_code_point(right.text))) return false;
  // Statements made from HTML give the currency sign, and a closing bracket, cells of their own.
  if (is_currency_sign(left.text) || ((right.text == ")" || right.text == "%" || right.text == ")%") &&
                                      is_digit(last_code_point(left.text))))
    return true;
  const float y = left.box.center().y;
  return std::ranges::none_of(
      between(vertical, left.box.right - kSameLine * em, right.box.left + kSameLine * em),
      [&](const Stroke& stroke) { return stroke.from < y && y < stroke.to; });
}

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
      return phrase.middle() - first->middle() > (level ? kScriptShift : kSameLine) * em;
    });
    visit(std::span(first, last));
    first = last;
  }
}

float left_of(const Phrase& phrase) { return phrase.box.left; }

void mark_paragraphs(const PageContent& page, RunIds ordered, std::span<Phrase> phrases) {
  const auto labels_a_number = [&](const Phrase& line) {
    const RunIds rest = ordered.subspan(line.runs.data() + line.runs.size() - ordered.data());
    if (rest.empty()) return false;
    const Run& run = page.runs[rest[0]];
    const bool numbers_a_heading = rest.size() > 1 && is_letter(first_code_point(page.runs[rest[1]].text)) &&
                                   y_overlap(page.runs[rest[1]].box, run.box) > 0 &&
                                   x_overlap(page.runs[rest[1]].box, run.box) > -kHeadingGap * run.size;
    return y_overlap(run.box, line.box) > 0 && (is_figure(run.text) || is_currency_sign(run.text)) &&
           !numbers_a_heading;
  };
  std::vector<int> above(phrases.size(), kNone), full_lines(phrases.size(), 0);
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    const Phrase& line = phrases[i];
    if (line.box.width() < kParagraphWidth * line.size || line.content != Content::words) continue;
    if (labels_a_number(line)) continue;
    if (++full_lines[i] >= kParagraphLines) {
      for (int j = i; j != kNone && !phrases[j].in_paragraph; j = above[j]) phrases[j].in_paragraph = true;
    }
    for (std::size_t j = i + 1; j < std::min(phrases.size(), i + kLookAhead); ++j) {
      const Phrase& next = phrases[j];
      if (next.middle() - line.middle() > kParagraphPitch * line.size) break;
      if (x_overlap(line.box, next.box) <= 0) continue;
      const float rag = kParagraphRag * line.box.width();
      if (std::abs(next.box.left - line.box.left) < rag && std::abs(next.box.right - line.box.right) < rag) {
        above[j] = i;
        full_lines[j] = full_lines[i];
      }
      break;
    }
  }
}

}  // namespace

Phrase phrase_of(const PageContent& page, RunIds runs) {
  Phrase phrase{.runs = runs, .box = page.runs[runs.front()].box, .content = content_of(page, runs)};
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
           y_overlap(first, second) > -kWordGap * page.runs[a].size;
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
