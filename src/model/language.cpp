#include "model/language.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "model/error.h"
#include "model/unicode.h"

namespace bifolio {
namespace {

constexpr auto kLanguages = std::to_array<Language>({
    {"ch", "chs chinese zh zh-cn zh-hans cn zh-tw zh-hant chinese_cht", "Chinese and English", ""},
    {"en", "english", "English", ""},
    {"japan", "ja jp japanese", "Japanese", ""},
    {"korean", "ko kr hangul", "Korean and English", "korean_PP-OCRv5_mobile_rec"},
    {"latin",
     "cs da de es fi fr hu id it nl no pl pt ro sv tr dutch french german italian portuguese spanish",
     "Other languages in the Latin script", "latin_PP-OCRv5_mobile_rec"},
    {"eslav", "ru uk be russian ukrainian belarusian", "Russian, Ukrainian and Belarusian",
     "eslav_PP-OCRv5_mobile_rec"},
    {"cyrillic", "bg kk mk mn sr bulgarian serbian", "Other languages in the Cyrillic script",
     "cyrillic_PP-OCRv5_mobile_rec"},
    {"arabic", "ar fa ur persian urdu", "Arabic, Persian and Urdu", "arabic_PP-OCRv5_mobile_rec"},
    {"devanagari", "hi mr ne hindi marathi nepali", "Hindi, Marathi and Nepali",
     "devanagari_PP-OCRv5_mobile_rec"},
    {"th", "thai", "Thai", "th_PP-OCRv5_mobile_rec"},
    {"el", "greek", "Greek", "el_PP-OCRv5_mobile_rec"},
});

bool answers_to(const Language& language, std::string_view name) {
  const auto is_name = [&](auto alias) { return std::string_view(alias) == name; };
  return language.code == name || std::ranges::any_of(std::views::split(language.aliases, ' '), is_name);
}

}  // namespace

std::span<const Language> languages() { return kLanguages; }

const Language& find_language(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  std::string codes(kAutomaticLanguage);
  for (const Language& language : kLanguages) {
    if (answers_to(language, wanted)) return language;
    codes += fmt::format(", {}", language.code);
  }
  fail(ErrorCode::bad_argument, "Unsupported language \"{}\". Use one of: {}.", valid_utf8(name), codes);
}

std::string canonical_language(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  return std::string(wanted.empty() || wanted == kAutomaticLanguage ? kAutomaticLanguage
                                                                    : find_language(name).code);
}

}  // namespace bifolio
