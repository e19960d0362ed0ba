#include "query/clauses.h"

#include <algorithm>

namespace bifolio::query {

std::string_view clause_number(const Block& block) {
  std::string_view number = block.marker;
  if (block.kind != BlockKind::list_item || number.find_first_not_of("0123456789.") != std::string_view::npos)
    return {};
  if (number.ends_with('.')) number.remove_suffix(1);
  return number;
}

bool is_clause(const Block& block) {
  constexpr std::string_view kObligations[] = {" shall ", " agrees ", " agree ", " hereby ", " undertakes "};
  const std::string_view number = clause_number(block);
  const auto is_said = [&](std::string_view word) { return block.text.plain.contains(word); };
  return number.contains('.') || (!number.empty() && std::ranges::any_of(kObligations, is_said));
}

}  // namespace bifolio::query
