#include "render/csv.h"

#include <algorithm>

#include "model/unicode.h"
#include "render/grid.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

// Digits with their separators, an exponent, a currency or a percent sign: nothing that names a function or
// a cell, and no operator.
bool is_amount(std::string_view text) {
  const std::size_t e = text.find_first_of("eE");
  if (e != std::string_view::npos) {
    std::string_view exponent = text.substr(e + 1);
    if (exponent.starts_with('-') || exponent.starts_with('+')) exponent.remove_prefix(1);
    if (e == 0 || !is_digit(text[e - 1]) || exponent.empty() || !std::ranges::all_of(exponent, is_digit))
      return false;
  }
  const std::u32string digits = to_utf32(text.substr(0, e));
  const auto fits = [](char32_t c) {
    return is_digit(c) || std::u32string_view(U"., \u00A0\u202F%$€£¥").contains(c);
  };
  return std::ranges::all_of(digits, fits) && std::ranges::any_of(digits, is_digit);
}

std::string disarmed(std::string_view text) {
  std::string_view rest = text;
  char32_t first = ' ';
  while (!rest.empty() && (first < ' ' || is_space(first))) first = take_code_point(rest);
  if (is_letter(first) || is_digit(first)) return std::string(text);
  // A typeset minus sign would make the number text.
  if ((first == U'−' || first == U'–') && is_amount(rest)) return '-' + std::string(rest);
  const bool harmless = (first == '-' || first == '+') && (rest.empty() || is_amount(rest));
  const bool runs = std::u32string_view(U"=+-@＝＋－＠").contains(first) && !harmless;
  return (runs ? "'" : "") + std::string(text);
}

}  // namespace

std::string csv_field(std::string_view text) {
  std::string field = disarmed(trimmed(text));
  std::erase_if(field, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  // Some spreadsheets split at semicolons and tabs too.
  if (field.find_first_of(",\"\n;\t") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csv(const Document& document) {
  std::string out;
  for (const Passage& passage : passages_of(document)) {
    if (!has_table(passage.block())) continue;
    if (!out.empty()) out += '\n';
    const Grid grid = grid_of(passage);
    for (const Row& row : grid.rows) {
      const std::size_t start = out.size();
      int column = 0;
      for (const Cell& cell : row.cells) {
        for (; column < cell.column; ++column) out += ',';
        out += csv_field(unstyled(cell.text));
      }
      out.append(grid.columns - 1 - column, ',');
      out += out.size() == start ? "\"\"\n" : "\n";  // An empty line would end the table.
    }
  }
  return out;
}

}  // namespace bifolio::render
