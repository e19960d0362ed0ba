#include "pdf/syntax.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace bifolio::pdf {
namespace {

using namespace std::string_view_literals;

enum class Class : std::uint8_t { regular, blank, delimiter };

constexpr auto kClasses = [] {
  std::array<Class, 256> classes{};
  for (const char c : "\0\t\n\f\r "sv) classes[c] = Class::blank;
  for (const char c : "()<>[]{}/%"sv) classes[c] = Class::delimiter;
  return classes;
}();

Class class_of(unsigned char c) { return kClasses[c]; }

void skip_blanks_and_comments(std::string_view& text) {
  while (!text.empty() && (class_of(text[0]) == Class::blank || text[0] == '%'))
    text.remove_prefix(text[0] == '%' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
}

std::size_t string_length(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += (text[i] == '(') - (text[i] == ')');
    if (depth == 0) return i + 1;
    if (text[i] == '\\') ++i;
  }
  return text.size();
}

std::size_t token_length(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] == '(') return string_length(text);
  if (text.starts_with("<<") || text.starts_with(">>")) return 2;
  if (text[0] == '<') return std::min(text.find('>'), text.size() - 1) + 1;
  if (text[0] != '/' && class_of(text[0]) == Class::delimiter) return 1;
  std::size_t length = 1;
  while (length < text.size() && class_of(text[length]) == Class::regular) ++length;
  return length;
}

int depth_change(std::string_view token) {
  return (token == "[" || token == "<<") - (token == "]" || token == ">>");
}

}  // namespace

std::string_view take_token(std::string_view& text) {
  skip_blanks_and_comments(text);
  const std::string_view token = text.substr(0, token_length(text));
  text.remove_prefix(token.size());
  return token;
}

std::string_view take_value(std::string_view& text) {
  const std::string_view first = take_token(text);
  for (int depth = depth_change(first); depth > 0 && !text.empty();) depth += depth_change(take_token(text));
  std::string_view rest = text;
  if (to_integer(first) && to_integer(take_token(rest)) && take_token(rest) == "R") text = rest;
  return {first.begin(), text.begin()};
}

std::optional<std::size_t> to_integer(std::string_view token) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  return error == std::errc{} && end == token.end() ? std::optional(value) : std::nullopt;
}

}  // namespace bifolio::pdf
