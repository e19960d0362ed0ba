#include "office/struck.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr std::u32string_view kOpeners = U"([{“‘«\"'$€£¥-/", kClosers = U")]}”’»\"'.,;:!?%-/";

struct Stretch {
  std::size_t begin = 0, end = 0;
};

std::vector<Stretch> struck_stretches(const Text& text) {
  std::vector<Stretch> stretches;
  for (const StyledSpan& span : text.spans) {
    if (!span.style.struck) continue;
    if (stretches.empty() || stretches.back().end != span.begin) stretches.push_back({span.begin});
    stretches.back().end = span.end;
  }
  return stretches;
}

bool fuses_at(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return false;
  std::string_view rest = text.substr(at);
  const char32_t left = last_code_point(text.substr(0, at)), right = take_code_point(rest);
  const bool opens_number = (right == '.' || right == ',') && !rest.empty() && is_digit(rest.front());
  return !is_space(left) && !is_space(right) && !kOpeners.contains(left) &&
         (!kClosers.contains(right) || opens_number);
}

}  // namespace

bool has_struck_text(const Text& text) {
  return std::ranges::any_of(text.spans, [](const StyledSpan& span) { return span.style.struck; });
}

void set_struck_text_apart(Text& text) {
  if (!has_struck_text(text)) return;
  Text apart;
  std::size_t done = 0;
  for (const auto [begin, end] : struck_stretches(text)) {
    for (const std::size_t edge : {begin, end}) {
      if (!fuses_at(text.plain, edge)) continue;
      apart.append(text.slice(std::exchange(done, edge), edge));
      apart.append(" ");
    }
  }
  apart.append(text.slice(done, text.plain.size()));
  text = std::move(apart);
}

}  // namespace bifolio::office
