#include "model/cell_names.h"

#include <charconv>

namespace bifolio {
namespace {

constexpr int kLetters = 26;
constexpr int kMostColumns = 1 << 20;  // Far beyond any sheet, and far from overflow.

int letter_value(char c) {
  return c >= 'a' && c <= 'z' ? c - 'a' + 1 : c >= 'A' && c <= 'Z' ? c - 'A' + 1 : 0;
}

}  // namespace

std::string cell_name(int row, int column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / kLetters) letters.insert(0, 1, 'A' + (column - 1) % kLetters);
  return letters + std::to_string(row);
}

CellPlace take_cell_name(std::string_view& text) {
  CellPlace place;
  text.remove_prefix(text.starts_with('$'));
  for (; !text.empty() && letter_value(text[0]) > 0 && place.column < kMostColumns; text.remove_prefix(1))
    place.column = place.column * kLetters + letter_value(text[0]);
  text.remove_prefix(text.starts_with('$'));
  if (text.starts_with('-')) return place;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), place.row);
  if (error == std::errc{}) text.remove_prefix(end - text.data());
  return place;
}

std::string unquoted_sheet_name(std::string_view name) {
  if (name.size() < 3 || !name.starts_with('\'') || !name.ends_with('\'')) return std::string(name);
  std::string bare;
  for (std::size_t i = 1; i + 1 < name.size(); i += name[i] == '\'' ? 2 : 1) bare += name[i];
  return bare;
}

}  // namespace bifolio
