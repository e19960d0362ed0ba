#include "query/sentences.h"

#include <algorithm>

#include "model/unicode.h"
#include "render/unstyled.h"

namespace bifolio::query {

std::size_t sentence_end(std::string_view text, std::size_t from) {
  constexpr std::u32string_view kClosers = U"\"')]”’»";
  constexpr int kLongestAbbreviation = 2;  // "Dr.", "p.", "e.g." and initials end no sentence.
  std::string_view rest = text.substr(from);
  int word = 0;
  bool stopped = false;
  while (!rest.empty()) {
    const char32_t c = take_code_point(rest);
    if (c == '\n' || (c > 0x900 && std::u32string_view(U"。！？।").contains(c))) break;
    if (c == ' ' && stopped && !is_lower(first_code_point(rest))) break;
    stopped = c == '!' || c == '?' || (c == '.' && (word == 0 || word > kLongestAbbreviation)) ||
              (stopped && kClosers.contains(c));
    word = is_letter(c) || is_digit(c) ? word + 1 : 0;
  }
  return text.size() - rest.size();
}

std::size_t whole_characters(std::string_view text, std::size_t size) {
  if (size >= text.size()) return text.size();
  while (size > 0 && (text[size] & 0xC0) == 0x80) --size;
  return size;
}

std::size_t best_cut(std::string_view text, std::size_t size) {
  size = whole_characters(text, size);
  if (size == text.size()) return size;
  const std::string_view room = text.substr(0, size);
  std::size_t cut = 0;
  for (std::size_t end = 0; (end = sentence_end(room, end)) < size;) cut = end;
  if (cut <= size / 2) cut = room.find_last_of(" \t") + 1;
  return cut > size / 2 ? cut : size;
}

Text opening_of(const Text& text, std::size_t size) {
  const std::string_view plain = text.plain;
  if (plain.size() <= size) return render::flattened(text);
  const std::size_t space = plain.rfind(' ', size);
  Text opening = render::flattened(
      text.slice(0, space < plain.size() && space > size / 2 ? space : whole_characters(plain, size)));
  opening.append("…");
  return opening;
}

Text ending_of(const Text& text, std::size_t size) {
  const std::string_view plain = text.plain;
  if (plain.size() <= size) return render::flattened(text);
  const std::size_t start = plain.size() - size, space = plain.find(' ', start);
  Text ending{"…"};
  ending.append(render::flattened(
      text.slice(space < start + size / 2 ? space : whole_characters(plain, start), plain.size())));
  return ending;
}

std::string opening_of(std::string_view text, std::size_t size) {
  return opening_of(Text{std::string(text)}, size).plain;
}

}  // namespace bifolio::query
