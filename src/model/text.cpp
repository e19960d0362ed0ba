#include "model/text.h"

#include <algorithm>

#include "model/unicode.h"

namespace bifolio {

void Text::append(std::string_view text, const Style& style) {
  const std::uint32_t begin = plain.size();
  plain += text;
  if (text.empty() || style == Style{}) return;
  const std::uint32_t end = plain.size();
  if (!spans.empty() && spans.back().end == begin && spans.back().style == style)
    spans.back().end = end;
  else
    spans.push_back({begin, end, style});
}

void Text::append(const Text& other) {
  const std::string_view text = other.plain;
  for (const std::uint32_t at : other.dropped_hyphens) dropped_hyphens.push_back(plain.size() + at);
  std::size_t done = 0;
  for (const StyledSpan& span : other.spans) {
    append(text.substr(done, span.begin - done));
    append(text.substr(span.begin, span.end - span.begin), span.style);
    done = span.end;
  }
  append(text.substr(done));
}

Text Text::slice(std::size_t begin, std::size_t end) const {
  end = std::min(end, plain.size());
  begin = std::min(begin, end);
  Text result{plain.substr(begin, end - begin)};
  for (auto span = std::ranges::upper_bound(spans, begin, {}, &StyledSpan::end);
       span != spans.end() && span->begin < end; ++span) {
    const std::uint32_t from = std::max<std::size_t>(span->begin, begin) - begin;
    const std::uint32_t to = std::min<std::size_t>(span->end, end) - begin;
    if (from < to) result.spans.push_back({from, to, span->style});
  }
  for (auto at = std::ranges::upper_bound(dropped_hyphens, begin); at != dropped_hyphens.end() && *at < end;
       ++at)
    result.dropped_hyphens.push_back(*at - begin);
  return result;
}

Text Text::trimmed() const {
  const std::string_view kept = bifolio::trimmed(plain);
  const std::size_t begin = kept.data() - plain.data();
  return slice(begin, begin + kept.size());
}

}  // namespace bifolio
