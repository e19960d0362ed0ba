#include "vision/alphabets.h"

#include <algorithm>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

// Ideographs and kana of a stroke or three, and the signs that the first of them look like.
constexpr std::u32string_view kStrokes = U"一ー二ニ三十丨口ロ丶ノ人入八山工丁上下卜厂了", kSigns = U"——==≡+|";
constexpr float kSureIdeograph = 0.95F;
constexpr std::size_t kFewestLatin = 12;  // Glyphs. Fewer do not show what script a page is in.
constexpr float kIdeographicShare = 0.3F;

constexpr std::string_view kCommonWords =
    " the of and in is that you for with have was not der die und das ist les des une que del los ";
constexpr float kCommonShare = 0.04F;  // Of the words. In clean prose they are a fifth.

constexpr std::u32string_view kOnlyVietnamese = U"ơưƠƯ";
// Common words whose letters are all known.
constexpr std::string_view kVietnameseWords = " và các không trong này ngày năm công thành nhân ";
constexpr char32_t kFirstVietnamese = U'Ạ', kLastVietnamese = U'ỹ', kKnownVietnamese = U'ồ';

bool is_ideograph(const Glyph& glyph) {
  return is_unspaced(glyph.character()) && is_letter(glyph.character());
}

bool is_telling(const Glyph& glyph) { return is_ideograph(glyph) && !kStrokes.contains(glyph.character()); }

bool has_ideographic_word(const TextLine& line) {
  return std::ranges::any_of(std::views::pairwise(line.recognition.glyphs), [](const auto& pair) {
    const auto& [a, b] = pair;
    return is_ideograph(a) && is_ideograph(b) && (is_telling(a) || is_telling(b)) &&
           std::min(a.confidence, b.confidence) >= kClear;
  });
}

auto glyphs_of(std::span<const TextLine> lines) {
  return lines |
         std::views::transform([](const TextLine& line) { return std::span(line.recognition.glyphs); }) |
         std::views::join;
}

// `listed` has a space on either side of each word.
int count_words(std::span<const TextLine> lines, std::string_view listed) {
  int count = 0;
  for (const TextLine& line : lines)
    for (const auto word : std::views::split(line.recognition.text(), ' '))
      count += listed.contains(" " + std::string(std::from_range, word) + " ");
  return count;
}

}  // namespace

void mend_stray_ideographs(std::span<TextLine> lines) {
  if (std::ranges::any_of(lines, has_ideographic_word)) return;
  const std::size_t all = std::ranges::distance(glyphs_of(lines));
  const std::size_t ideographs = std::ranges::count_if(glyphs_of(lines), is_ideograph);
  if (all - ideographs < kFewestLatin || ideographs > kIdeographicShare * all) return;
  for (TextLine& line : lines) {
    std::vector<Glyph>& glyphs = line.recognition.glyphs;
    const std::size_t before = glyphs.size();
    for (Glyph& glyph : glyphs) {
      const std::size_t stroke = kStrokes.find(glyph.character());
      if (stroke < kSigns.size()) glyph.text = to_utf8(kSigns.substr(stroke, 1));
    }
    const auto is_stray = [](const Glyph& glyph) {
      return is_ideograph(glyph) && (!is_telling(glyph) || glyph.confidence < kSureIdeograph);
    };
    for (auto&& [glyph, next] : std::views::pairwise(glyphs))
      if (is_stray(glyph)) next.space_odds = std::max(next.space_odds, glyph.space_odds);
    if (std::erase_if(glyphs, is_stray) > 0) line.legibility *= 1.F * glyphs.size() / before;
  }
}

bool has_latin_words(std::span<const TextLine> lines) {
  int words = 0, common = 0;
  for (const TextLine& line : lines) {
    if (line.legibility >= kClear) continue;
    words += 1 + std::ranges::count(line.recognition.text(), ' ');
    common += count_words({&line, 1}, kCommonWords);
  }
  return common >= std::max(2.F, kCommonShare * words);
}

std::optional<Notice> missing_letters_notice(std::span<const TextLine> lines) {
  int signs = count_words(lines, kVietnameseWords), tones = 0;
  for (const Glyph& glyph : glyphs_of(lines)) {
    const char32_t c = glyph.character();
    signs += kOnlyVietnamese.contains(c) || c == kKnownVietnamese;
    tones += c >= kFirstVietnamese && c <= kLastVietnamese && c != kKnownVietnamese;
  }
  if (signs < 2 || tones > 0) return {};
  return Notice{Notice::Kind::doubtful,
                "The text seems to be Vietnamese. OCR lacks most of its accented vowels, so they are missing "
                "or wrong. View the page to read it."};
}

}  // namespace bifolio::vision
