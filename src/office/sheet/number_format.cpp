// Excel keeps fifteen decimal digits of a number, and rounds those half away from zero. So 1.005 shows as
// 1.01, although the nearest double lies below it. All scaling and rounding here is done on the digits too.
#include "office/sheet/number_format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "model/unicode.h"
#include "office/ooxml/xml.h"

namespace bifolio::office {
namespace {

using Kind = FormatToken::Kind;
using Tokens = std::span<const FormatToken>;

constexpr int kSignificantDigits = 15;
constexpr int kGeneralZeros = 9;  // After more zeros than this behind the point, an exponent is used.
constexpr int kDenominatorPlaces = 4;

// The number 0.`digits` × 10^`point`, without its sign. Zero has no digits.
class Decimal {
 public:
  explicit Decimal(double value) {
    if (value == 0) return;
    std::array<char, 32> buffer{};
    const std::string_view text(
        buffer.data(),
        std::to_chars(buffer.begin(), buffer.end(), std::abs(value), std::chars_format::scientific).ptr);
    const std::size_t e = text.find('e');
    digits_ = text.substr(0, e);
    digits_.erase(1, 1);
    point_ = *parse_number<int>(text.substr(e + (text[e + 1] == '+' ? 2 : 1))) + 1;
    round(kSignificantDigits - point_);
  }

  bool zero() const { return digits_.empty(); }
  int whole_places() const { return zero() ? 0 : point_; }
  int decimal_places() const { return zero() ? 0 : static_cast<int>(digits_.size()) - point_; }
  void shift(int power_of_ten) { point_ += power_of_ten; }

  char digit(int power_of_ten) const {
    const int index = point_ - 1 - power_of_ten;
    return index >= 0 && index < std::ssize(digits_) ? digits_[index] : '0';
  }

  void round(int places) {
    if (decimal_places() > places) {
      const bool up = digit(-places - 1) >= '5';
      digits_.resize(std::max(point_ + places, 0));
      if (up) carry();
    }
    digits_.erase(digits_.find_last_not_of('0') + 1);
  }

 private:
  void carry() {
    digits_.erase(digits_.find_last_not_of('9') + 1);
    if (!digits_.empty()) {
      ++digits_.back();
    } else {
      digits_ = "1";
      ++point_;
    }
  }

  std::string digits_;
  int point_ = 0;
};

int count_digits(Tokens tokens) { return std::ranges::count(tokens, Kind::digit, &FormatToken::kind); }
std::size_t position_of(Kind kind, Tokens tokens) {
  return std::ranges::find(tokens, kind, &FormatToken::kind) - tokens.begin();
}

std::string show_general(double value) {
  Decimal number(value);
  const int power = number.whole_places() - 1;
  const bool scientific = power >= kSignificantDigits || power < -kGeneralZeros;
  if (scientific) number.shift(-power);
  std::string text;
  for (int place = std::max(number.whole_places() - 1, 0); place >= std::min(-number.decimal_places(), 0);
       --place) {
    if (place == -1) text += '.';
    text += number.digit(place);
  }
  return scientific ? fmt::format("{}E{:+03}", text, power) : text;
}

// The first placeholder also takes the digits for which there is none.
void append_whole(std::string& text, const Decimal& number, Tokens tokens, bool grouped) {
  int placeholders = count_digits(tokens);
  int place = std::max(placeholders, number.whole_places()) - 1;
  const auto append_down_to = [&](int last, bool zeros) {
    for (; place >= last; --place) {
      if (place >= number.whole_places() && !zeros) continue;
      text += number.digit(place);
      if (grouped && place > 0 && place % 3 == 0) text += ',';
    }
  };
  for (const FormatToken& token : tokens) {
    if (token.kind == Kind::digit)
      append_down_to(--placeholders, token.text == "0");
    else
      text += token.text;
  }
  append_down_to(0, false);
}

void append_fixed(std::string& text, const Decimal& number, Tokens tokens, bool grouped) {
  const std::size_t point = position_of(Kind::point, tokens);
  append_whole(text, number, tokens.first(point), grouped);
  int places = 0;
  for (const FormatToken& token : tokens.subspan(point)) {
    if (token.kind != Kind::digit)
      text += token.text;
    else if (++places <= number.decimal_places() || token.text == "0")
      text += number.digit(-places);
  }
}

int decimal_placeholders(Tokens tokens) {
  return count_digits(tokens.subspan(position_of(Kind::point, tokens)));
}

// With several whole places, as in ##0.0E+0, the exponent is a multiple of their number.
std::string show_scientific(Decimal number, Tokens tokens) {
  const std::size_t at = position_of(Kind::exponent, tokens);
  const Tokens mantissa = tokens.first(at);
  const int step = std::max(count_digits(mantissa) - decimal_placeholders(mantissa), 1);
  int power = number.zero() ? 0 : static_cast<int>(std::floor((number.whole_places() - 1.0) / step)) * step;
  number.shift(-power);
  number.round(decimal_placeholders(mantissa));
  if (number.whole_places() > step) {
    number.shift(-step);
    power += step;
  }
  std::string text;
  append_fixed(text, number, mantissa, false);
  text += tokens[at].text.front();
  if (power < 0 || tokens[at].text.back() == '+') text += power < 0 ? '-' : '+';
  append_whole(text, Decimal(power), tokens.subspan(at + 1), false);
  return text;
}

long best_denominator(double part, std::string_view pattern) {
  if (const long fixed = parse_number<int>(pattern).value_or(0); fixed > 0) return fixed;
  const auto error = [&](long denominator) {
    return std::abs(part - std::round(part * denominator) / denominator);
  };
  const long limit = std::lround(std::pow(10, std::min<int>(pattern.size(), kDenominatorPlaces)));
  long best = 1;
  for (long denominator = 2; denominator < limit; ++denominator)
    if (error(denominator) < error(best)) best = denominator;
  return best;
}

std::string show_fraction(double value, const FormatSection& section) {
  const Tokens tokens = section.tokens;
  const std::size_t slash = position_of(Kind::denominator, tokens);
  std::size_t start = slash;
  while (start > 0 && tokens[start - 1].kind == Kind::digit) --start;
  const bool mixed = count_digits(tokens.first(start)) > 0;
  const long denominator = best_denominator(value - std::floor(value), tokens[slash].text);
  const double parts = std::round(value * denominator);
  if (!std::isfinite(parts)) return show_general(value);
  const double whole = mixed ? std::floor(parts / denominator) : 0;
  const double numerator = parts - whole * denominator;

  std::string text;
  append_whole(text, Decimal(whole), tokens.first(start), section.grouped);
  if (numerator > 0 || !mixed)
    text += fmt::format("{:.0f}/{}", numerator, denominator);
  else if (whole == 0 && !text.contains('0'))
    text += '0';
  for (const FormatToken& token : tokens.subspan(slash + 1)) text += token.text;
  return text;
}

// For sections in which the value stands whole, or not at all.
std::string fill(const FormatSection& section, std::string_view value) {
  std::string text;
  for (const FormatToken& token : section.tokens)
    text += token.kind == Kind::general || token.kind == Kind::text ? value : token.text;
  return text;
}

std::string show_number(double value, const FormatSection& section) {
  std::string text;
  bool negative = value < 0;
  if (!section.has(Kind::digit)) {
    text = fill(section, show_general(value));
  } else if (section.has(Kind::denominator)) {
    text = show_fraction(std::abs(value), section);
  } else {
    Decimal number(value);
    number.shift(section.power_of_ten);
    if (section.has(Kind::exponent)) {
      text = show_scientific(number, section.tokens);
    } else {
      number.round(decimal_placeholders(section.tokens));
      negative &= !number.zero();
      append_fixed(text, number, section.tokens, section.grouped);
    }
  }
  const std::string_view shown = trimmed(text);
  return negative && !shown.empty() ? fmt::format("-{}", shown) : std::string(shown);
}

std::string wording_of(const FormatSection& section) {
  std::string wording;
  for (const FormatToken& token : section.tokens)
    if (token.kind == Kind::literal) wording += trimmed(token.text);
  return wording;
}

// Text has no colours, so a sign that only they show would be lost.
bool differs_only_in_colour(const FormatSection& negative, const FormatSection& positive) {
  return negative.colour != positive.colour && wording_of(positive).contains(wording_of(negative));
}

}  // namespace

const FormatSection* NumberFormat::section_for(double value) const {
  const auto section = std::ranges::find_if(sections_, [&](const FormatSection& candidate) {
    return !candidate.condition || candidate.condition->holds(value);
  });
  return section == sections_.end() ? nullptr : &*section;
}

std::string NumberFormat::show(double value, Epoch epoch) const {
  if (!std::isfinite(value)) return "#NUM!";
  if (const FormatSection* section = section_for(value)) {
    // A section that only negative numbers reach shows their sign in its own way.
    if (const auto& only = section->condition; only && !only->above && only->bound <= 0) {
      const FormatSection* positive = section_for(-value);
      if (!differs_only_in_colour(*section, positive ? *positive : FormatSection())) value = std::abs(value);
    }
    if (!section->is_date) return show_number(value, *section);
    if (const auto date = show_date(value, epoch, *section)) return std::string(trimmed(*date));
  }
  return (value < 0 ? "-" : "") + show_general(value);
}

std::string NumberFormat::show(std::string text) const {
  constexpr std::size_t kWithText = 4;  // Positive, negative, zero, text.
  if (sections_.size() < kWithText && !sections_.back().has(Kind::text)) return text;
  return fill(sections_.back(), text);
}

}  // namespace bifolio::office
