#include "office/counter.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr int kLargestSpelled = 9999;

// After the last letter they start again, doubled: y, z, aa, bb.
std::string lettered(int number, std::u32string_view alphabet) {
  return to_utf8(
      std::u32string((number - 1) / alphabet.size() + 1, alphabet[(number - 1) % alphabet.size()]));
}

std::string in_digits(int number, std::u32string_view digits) {
  std::string text;
  for (const char digit : std::to_string(number)) append_utf8(text, digits[digit - '0']);
  return text;
}

std::string roman(int number) {
  constexpr std::array<std::pair<int, std::string_view>, 13> kValues{{{1000, "M"},
                                                                      {900, "CM"},
                                                                      {500, "D"},
                                                                      {400, "CD"},
                                                                      {100, "C"},
                                                                      {90, "XC"},
                                                                      {50, "L"},
                                                                      {40, "XL"},
                                                                      {10, "X"},
                                                                      {9, "IX"},
                                                                      {5, "V"},
                                                                      {4, "IV"},
                                                                      {1, "I"}}};
  std::string text;
  for (const auto& [value, letters] : kValues)
    for (; number >= value; number -= value) text += letters;
  return text;
}

// `signs` holds zero to nine, then ten, hundred and thousand. Japanese marks no gaps and says no "one"
// hundred.
std::string counted(int number, std::u32string_view signs, bool japanese) {
  std::u32string text;
  bool gap = false;
  for (int power = 3, unit = 1000; power >= 0; --power, unit /= 10) {
    const int digit = number / unit % 10;
    if (digit == 0) {
      gap = !text.empty() && !japanese;
      continue;
    }
    if (std::exchange(gap, false)) text += signs[0];
    if (digit > 1 || power == 0 || !(japanese || (power == 1 && text.empty()))) text += signs[digit];
    if (power > 0) text += signs[9 + power];
  }
  return to_utf8(text);
}

std::string in_words(int number) {
  constexpr std::array kSmall{"",        "one",     "two",       "three",    "four",
                              "five",    "six",     "seven",     "eight",    "nine",
                              "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                              "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
  constexpr std::array kTens{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};
  const auto rest = [&](char separator, int unit) {
    return number % unit ? separator + in_words(number % unit) : "";
  };
  if (number < 20) return kSmall[number];
  if (number < 100) return kTens[number / 10 - 2] + rest('-', 10);
  if (number < 1000) return in_words(number / 100) + " hundred" + rest(' ', 100);
  return in_words(number / 1000) + " thousand" + rest(' ', 1000);
}

std::string ordinal_words(const std::string& words) {
  constexpr std::array<std::pair<std::string_view, const char*>, 8> kEndings{{{"one", "first"},
                                                                              {"two", "second"},
                                                                              {"three", "third"},
                                                                              {"ve", "fth"},
                                                                              {"eight", "eighth"},
                                                                              {"nine", "ninth"},
                                                                              {"y", "ieth"},
                                                                              {"", "th"}}};
  const auto& [ending, ordinal] =
      *std::ranges::find_if(kEndings, [&](auto& entry) { return words.ends_with(entry.first); });
  return words.substr(0, words.size() - ending.size()) + ordinal;
}

std::string capitalised(std::string words) {
  words.front() -= 'a' - 'A';
  return words;
}

std::string ordinal(int number) {
  constexpr std::array kEndings{"th", "st", "nd", "rd"};
  return fmt::format("{}{}", number, kEndings[number % 10 > 3 || number / 10 % 10 == 1 ? 0 : number % 10]);
}

const std::map<std::string_view, std::u32string_view> kAlphabets{
    {"lowerLetter", U"abcdefghijklmnopqrstuvwxyz"},
    {"upperLetter", U"ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    {"russianLower", U"абвгдежзиклмнопрстуфхцчшщыэюя"},
    {"russianUpper", U"АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ"},
    {"hebrew2", U"אבגדהוזחטיכלמנסעפצקרשת"},
    {"arabicAlpha", U"أبتثجحخدذرزسشصضطظعغفقكلمنهوي"},
    {"arabicAbjad", U"أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"},
    {"aiueo", U"ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"},
    {"aiueoFullWidth",
     U"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"},
    {"irohaFullWidth",
     U"イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン"},
    {"ganada", U"가나다라마바사아자차카타파하"},
    {"chosung", U"ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"},
    {"ideographTraditional", U"甲乙丙丁戊己庚辛壬癸"},
    {"ideographZodiac", U"子丑寅卯辰巳午未申酉戌亥"},
    {"chicago", U"*†‡§"},
};

const std::map<std::string_view, std::u32string_view> kDigits{
    {"decimalFullWidth", U"０１２３４５６７８９"},
    {"decimalFullWidth2", U"０１２３４５６７８９"},
    {"ideographDigital", U"〇一二三四五六七八九"},
    {"koreanDigital", U"영일이삼사오육칠팔구"},
    {"hindiNumbers", U"०१२३४५६७८९"},
    {"thaiNumbers", U"๐๑๒๓๔๕๖๗๘๙"},
};

}  // namespace

std::string show_counter(int number, std::string_view format) {
  constexpr int kLargestCircled = 20;
  constexpr std::u32string_view kIdeographs = U"零一二三四五六七八九十百千";
  if (format == "none") return "";
  if (format == "decimalZero") return fmt::format("{:02}", number);
  if (number < 1 || number > kLargestSpelled) return std::to_string(number);
  if (const auto found = kAlphabets.find(format); found != kAlphabets.end())
    return lettered(number, found->second);
  if (const auto found = kDigits.find(format); found != kDigits.end())
    return in_digits(number, found->second);
  if (format == "upperRoman") return roman(number);
  if (format == "lowerRoman") return lower_case(roman(number));
  if (format == "ordinal") return ordinal(number);
  if (format == "cardinalText") return capitalised(in_words(number));
  if (format == "ordinalText") return capitalised(ordinal_words(in_words(number)));
  if (format == "numberInDash") return fmt::format("- {} -", number);
  if (format == "japaneseCounting") return counted(number, kIdeographs, true);
  if (format.starts_with("chineseCounting") || format.starts_with("taiwaneseCounting"))
    return counted(number, kIdeographs, false);
  if (format == "chineseLegalSimplified") return counted(number, U"零壹贰叁肆伍陆柒捌玖拾佰仟", false);
  if (format.starts_with("decimalEnclosedCircle") && number <= kLargestCircled)
    return to_utf8(std::u32string(1, U'①' + number - 1));
  return std::to_string(number);
}

}  // namespace bifolio::office
