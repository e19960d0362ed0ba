#include "vision/low_confidence.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/unicode.h"
#include "vision/alphabets.h"
#include "vision/words.h"

namespace bifolio::vision {
namespace {

// With this much of it illegible, a page may be in a script that the recogniser does not know, and then
// its half-sure readings are look-alikes.
constexpr float kForeignShare = 0.4F;
// Elsewhere, ink that a confident reading leaves unexplained is a box, a tick or a stamp.
constexpr float kConfident = 0.85F, kPartlyExplained = 0.4F;
constexpr std::size_t kExamples = 3, kExampleLength = 30;

// Alone, these letters look like their capitals, and the two readings share the recogniser's confidence.
bool is_unsure_of_case(const TextLine& line) {
  const std::string text = lower_case(line.recognition.text());
  return text.size() == 1 && std::string_view("csuvwxz").contains(text) && 2 * line.legibility >= kClear;
}

bool is_text(const TextLine& line, bool foreign) {
  if (foreign) return line.legibility >= kClear;
  return line.legibility >= kReadable || is_unsure_of_case(line) || line.is_formula() ||
         (line.recognition.confidence() >= kConfident && line.legibility >= kPartlyExplained);
}

// A weak glyph has been read again by now, so it takes more to stay in doubt.
bool is_still_weak(const Glyph& glyph) { return glyph.is_weak() && glyph.confidence < kReadable; }

std::string counted_lines(std::size_t count) {
  return fmt::format("{} line{}", count, count == 1 ? "" : "s");
}

std::string weakest_word(const TextLine& line) {
  const std::string word = std::ranges::min(words_of(line), {}, &Word::confidence).text;
  return fmt::format("\"{}\"", to_utf8(to_utf32(word).substr(0, kExampleLength)));
}

}  // namespace

std::vector<Notice> drop_low_confidence(std::vector<TextLine>& lines, std::string_view advice) {
  mend_stray_ideographs(lines);
  const bool foreign = illegible_share(lines) > kForeignShare && !has_latin_words(lines);
  const auto is_nonsense = [&](const TextLine& line) { return !is_text(line, foreign); };
  // A short mark that reads as nothing is a speck, a bullet or an icon.
  const auto lost =
      std::ranges::count_if(lines, [&](const auto& line) { return line.is_phrase() && is_nonsense(line); });
  std::erase_if(lines, is_nonsense);

  std::vector<Notice> notices;
  if (std::optional<Notice> notice = missing_letters_notice(lines)) notices.push_back(std::move(*notice));
  if (lost > 0) {
    notices.push_back(
        {foreign ? Notice::Kind::unread : Notice::Kind::doubtful,
         fmt::format("OCR left out {} that it could not read, perhaps handwritten, blurred or in "
                     "another script. {}",
                     counted_lines(lost), advice)});
  }
  std::size_t unsure = 0;
  std::vector<std::string> examples;
  for (const TextLine& line : lines) {
    const bool has_weak_glyph = std::ranges::any_of(line.recognition.glyphs, is_still_weak);
    if (line.recognition.confidence() >= kClear && line.legibility >= kReadable && !has_weak_glyph) continue;
    if (line.is_formula()) continue;
    if (unsure++ < kExamples) examples.push_back(weakest_word(line));
  }
  if (unsure > 0) {
    notices.push_back({Notice::Kind::doubtful,
                       fmt::format("OCR was unsure of {}, at {}{}. View the page to check what matters.",
                                   counted_lines(unsure), fmt::join(examples, ", "),
                                   unsure > kExamples ? " and elsewhere" : "")});
  }
  return notices;
}

}  // namespace bifolio::vision
