#include "layout/markers.h"

#include <algorithm>
#include <array>
#include <utility>

#include "layout/layout.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr std::u32string_view kBullets = U"•◦‣⁃∙·●○■□▪▫◆◇♦❖►▶▸▹➢➣➤➔⇒★☆※・⚫⦁◾◼❑❒";
constexpr std::u32string_view kTicks = U"☐☑☒⊠✓✔✗✘";
constexpr std::u32string_view kDashes = U"-–—−*∗+→";  // Bullets only when a space follows.
constexpr std::u32string_view kChineseNumerals = U"一二三四五六七八九十百";
constexpr std::u32string_view kWideDigits = U"０１２３４５６７８９";
constexpr std::string_view kDivisions =
    "item clause schedule chapter part appendix annex section article chapitre partie annexe kapitel teil "
    "anhang capítulo parte "
    "anexo "
    "capitolo hoofdstuk bijlage глава";
constexpr std::string_view kTableWords =
    "table tab tableau tabelle tabla tabela tabella cuadro tabel таблица 表 표";
constexpr std::string_view kFigureWords =
    "figure fig chart exhibit scheme plate diagram photo map graph abbildung abb figura figuur рис рисунок "
    "图 圖 図 图表 그림";
constexpr std::string_view kListingWords = "listing algorithm";
constexpr std::string_view kStockTitles =
    "abstract introduction references bibliography acknowledgments acknowledgements acknowledgment "
    "acknowledgement conclusion conclusions appendix summary preface foreword index glossary 摘要 参考文献 "
    "引言 前言";
constexpr std::string_view kContentsTitles =
    "contents tableofcontents inhalt inhaltsverzeichnis sommaire tabledesmatières índice indice contenido "
    "sumário "
    "inhoud inhoudsopgave содержание оглавление 目录 目次 목차";

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t count_digits(std::string_view text) {
  return std::ranges::find_if_not(text, is_ascii_digit) - text.begin();
}

bool skip(std::string_view& text, std::u32string_view choices) {
  if (!choices.contains(first_code_point(text))) return false;
  take_code_point(text);
  return true;
}

bool skip_all(std::string_view& text, std::u32string_view choices) {
  if (!skip(text, choices)) return false;
  while (skip(text, choices)) continue;
  return true;
}

// Up to three digits, one letter or a Roman numeral.
bool skip_ordinal(std::string_view& text) {
  if (skip_all(text, kChineseNumerals) || skip_all(text, kWideDigits)) return true;
  const std::size_t digits = count_digits(text);
  const std::string_view letters = leading_letters(text);
  const bool lettered = letters.size() == 1 || (roman_value(letters) > 0 && roman_value(letters) < 40);
  if (digits > 3 || (digits == 0 && !lettered)) return false;
  text.remove_prefix(digits + letters.size());
  return true;
}

bool at_word_end(std::string_view rest) {
  return rest.empty() || rest.starts_with(' ') || is_unspaced(first_code_point(rest));
}

}  // namespace

bool is_tick(char32_t c) { return kTicks.contains(c); }

bool is_bullet(char32_t c) {
  const bool symbol_font = c >= 0xF020 && c <= 0xF0FF;  // Where Symbol and Wingdings keep their glyphs.
  return c >= 0x80 && (symbol_font || kBullets.contains(c) || is_tick(c));
}

bool is_plain_bullet(std::string_view word) {
  return is_bullet(first_code_point(word)) && count_code_points(word) == 1 && !is_one_of(word, U"✓✔✗✘★☆");
}

bool is_item_label(std::string_view word) {
  return !list_marker(word).empty() || word == "o" || has_only(word, "0123456789.") ||
         (word.starts_with('[') && word.ends_with(']'));
}

std::string_view list_marker(std::string_view text) {
  if (text.empty()) return {};
  std::string_view rest = text;
  const auto taken = [&] { return text.substr(0, text.size() - rest.size()); };
  const char32_t first = take_code_point(rest);
  if (text.starts_with("··") || text.starts_with("· ·")) return {};  // An ellipsis.
  if (is_bullet(first) || (first >= U'①' && first <= U'⒛')) return taken();
  if (kDashes.contains(first)) return rest.empty() || rest.starts_with(' ') ? taken() : "";

  rest = text;
  const bool bracketed = skip(rest, U"([（");
  if (!skip_ordinal(rest)) return {};
  if (!bracketed && skip(rest, U"、．）")) return count_digits(rest) == 0 ? taken() : "";
  if (!skip(rest, bracketed ? U")]）" : U".)")) return {};
  return at_word_end(rest) || taken().ends_with("）") ? taken() : "";
}

int chinese_depth(std::string_view text) {
  if (skip(text, U"第")) {
    skip(text, U" ");
    if (!skip_ordinal(text) && count_digits(text) == 0) return 0;
    text.remove_prefix(count_digits(text));
    skip(text, U" ");
    return skip(text, U"章部编篇") ? 1 : skip(text, U"节節") ? 2 : 0;
  }
  const bool bracketed = skip(text, U"(（");
  if (!skip_all(text, kChineseNumerals)) return 0;
  return bracketed ? 2 * skip(text, U")）") : skip(text, U"、．.");
}

bool opens_division(std::string_view text) {
  const std::string_view word = leading_letters(text);
  if (word.size() <= 3 || !is_listed(lower_case(word), kDivisions)) return false;
  text = trimmed(text.substr(word.size()));
  const bool numbered = count_digits(text) > 0;
  if (!skip_ordinal(text)) return false;
  const std::string_view suffix = leading_letters(text);  // As in "Item 1A".
  return suffix.empty() || (numbered && suffix.size() == 1 && is_upper(suffix[0]));
}

int section_depth(std::string_view text) {
  if (const int depth = chinese_depth(text)) return depth;
  if (skip(text, U"§")) text = trimmed(text);
  if (opens_division(text)) return 1;
  const std::string_view word = leading_letters(text);
  const bool lettered = !word.empty();
  if (lettered ? !is_upper(first_code_point(word)) : count_digits(text) > 2) return 0;
  if (!skip_ordinal(text)) return 0;
  int depth = 1;
  while (text.starts_with('.') && count_digits(text.substr(1)) > 0) {
    const std::size_t digits = count_digits(text.substr(1));
    if (digits > 2) return 0;
    depth += text.substr(1, digits) != "0";  // "2.0" stands above "2.1".
    text.remove_prefix(1 + digits);
  }
  const bool closed = skip(text, U".)、．");
  if (lettered && depth == 1 && !closed && word.size() == 1 && word != "I") return 0;
  const bool initials = lettered && depth == 1 && leading_letters(text).size() == 1;
  return at_word_end(text) || (closed && is_letter(first_code_point(text)) && !initials) ? depth : 0;
}

bool is_division_label(std::string_view text) {
  return section_depth(text) == 1 && count_words(text) <= 1 + (leading_letters(text).size() > 3);
}

bool is_stock_title(std::string_view text) {
  return is_listed(letters_of(text), kStockTitles) || is_contents_title(text);
}

bool is_contents_title(std::string_view text) {
  constexpr std::size_t kLongest = 30;
  return text.size() < kLongest && is_listed(letters_of(text), kContentsTitles);
}

Caption caption_of(std::string_view text) {
  skip(text, U"【");
  const std::string_view word = leading_letters(text);
  if (word.size() < 3 || is_lower(first_code_point(word))) return Caption::none;
  text.remove_prefix(word.size());
  skip(text, U".");
  skip(text, U" \u00A0");
  if (!skip_ordinal(text)) return Caption::none;
  while (text.size() > 1 && (is_ascii_digit(text[0]) || (text[0] != ' ' && is_ascii_digit(text[1]))))
    text.remove_prefix(1);
  skip(text, U" ");
  // "Table 2 shows" and "Figure 1, above" are sentences.
  if (is_lower(first_code_point(text)) || skip(text, U",，)所中为是显示给")) return Caption::none;
  const std::string label = lower_case(word);
  return is_listed(label, kTableWords)     ? Caption::table
         : is_listed(label, kFigureWords)  ? Caption::figure
         : is_listed(label, kListingWords) ? Caption::listing
                                           : Caption::none;
}

bool is_caption_label(std::string_view text) {
  constexpr std::size_t kLongest = 14;
  return text.size() <= kLongest && count_words(text) <= 2 && !is_unspaced(last_code_point(text)) &&
         opens_caption(text);
}

int roman_value(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, int>, 9> kNumerals{
      {{"c", 100}, {"xc", 90}, {"l", 50}, {"xl", 40}, {"x", 10}, {"ix", 9}, {"v", 5}, {"iv", 4}, {"i", 1}}};
  if (text.find_first_not_of("ivxlc") != std::string_view::npos &&
      text.find_first_not_of("IVXLC") != std::string_view::npos)
    return 0;
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  int value = 0;
  for (const auto& [numeral, worth] : kNumerals) {
    const int most = worth == 1 || worth == 10 || worth == 100 ? 3 : 1;
    for (int i = 0; i < most && rest.starts_with(numeral); ++i, value += worth)
      rest.remove_prefix(numeral.size());
  }
  return rest.empty() ? value : 0;
}

std::string_view unmarked_text(const Block& block) {
  const std::string_view text = block.text.plain;
  return block.marker.empty() || !text.starts_with(block.marker) ? text
                                                                 : trimmed(text.substr(block.marker.size()));
}

bool is_bulleted(const Block& block) {
  const char32_t first = first_code_point(block.marker);
  return block.marker == "o" || (is_bullet(first) && !is_tick(first));
}

void drop_opening(Block& block, std::size_t length) {
  const std::string& text = block.text.plain;
  const std::uint32_t begin = std::min(text.find_first_not_of(' ', length), text.size());
  block.text = block.text.slice(begin, text.size());
  for (Line& line : block.lines) {
    line.begin -= std::min(line.begin, begin);
    line.end -= std::min(line.end, begin);
  }
}

void strip_markers(Page& page) {
  for (Block& block : page.blocks) {
    if (block.marker.empty()) continue;
    if (block.kind != BlockKind::list_item && block.kind != BlockKind::footnote) {
      block.marker.clear();
      continue;
    }
    if (block.text.plain.starts_with(block.marker)) drop_opening(block, block.marker.size());
    if (block.kind == BlockKind::list_item && is_bulleted(block)) block.marker = "•";
    if (block.marker == "⊠") block.marker = "☒";  // TeX's ticked box.
  }
}

}  // namespace bifolio::layout
