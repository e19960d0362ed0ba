#include "office/text/plain.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "model/unicode.h"
#include "office/clean.h"

namespace bifolio::office {
namespace {

// A log has no blank lines, yet a block should be short enough to cite and to fit in a reply.
constexpr std::size_t kBlockBytes = 4000;

std::size_t indent_of(std::string_view line) { return line.find_first_not_of(" \t"); }

// Lines that are indented differently, or set in columns, mean something by their spaces.
bool is_laid_out(const std::vector<std::string_view>& lines) {
  const auto has_columns = [](std::string_view line) {
    return trimmed(line).contains('\t') || trimmed(line).contains("   ");
  };
  const auto rest = lines | std::views::drop(1);
  return std::ranges::count_if(lines, has_columns) > 1 ||
         std::ranges::any_of(rest, [&](std::string_view line) {
           return indent_of(line) > indent_of(lines.front()) || indent_of(line) != indent_of(lines.back());
         });
}

void add_block(std::vector<std::string_view>& lines, Draft& draft) {
  if (lines.empty()) return;
  const bool laid_out = is_laid_out(lines);
  const std::size_t margin = std::ranges::min(lines | std::views::transform(indent_of));
  std::string text;
  for (const std::string_view line : lines) {
    if (!text.empty()) text += '\n';
    if (laid_out) text += line.substr(margin, indent_of(line) - margin);
    text += trimmed(line);
  }
  draft.add(draft.piece(laid_out ? BlockKind::code : BlockKind::paragraph, {std::move(text)}));
  lines.clear();
}

void read_page(std::string_view text, Draft& draft) {
  std::vector<std::string_view> lines;
  for (const auto range : std::views::split(text, '\n')) {
    const std::string_view line(range);
    const bool blank = trimmed(line).empty();
    if (blank || (!lines.empty() && line.data() - lines.front().data() > kBlockBytes))
      add_block(lines, draft);
    if (!blank) lines.push_back(line);
  }
  add_block(lines, draft);
}

}  // namespace

void read_plain_text(std::string_view text, Draft& draft) {
  int number = 0;
  for (const auto page : std::views::split(text, '\f')) {
    draft.turn_to(++number);
    read_page(clean(std::string_view(page)), draft);
  }
}

}  // namespace bifolio::office
