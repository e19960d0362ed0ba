#include "render/unstyled.h"

#include <algorithm>

#include "model/unicode.h"
#include "render/passage.h"

namespace bifolio::render {
namespace {

constexpr std::u32string_view kLevel = U"0123456789+-−–=()abcdefghijklmnoprstuvwxyz",
                              kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
                              kLowered = U"₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

// With no style but the strike.
Text spelled_out(const Text& text) {
  const std::string_view plain = text.plain;
  Text out;
  std::size_t done = 0;
  for (const auto& [begin, end, style] : text.spans) {
    out.append(plain.substr(done, begin - done));
    out.append(in_script(plain.substr(begin, end - begin), script_of(' ', style)), {.struck = style.struck});
    done = end;
  }
  out.append(plain.substr(done));
  return out;
}

}  // namespace

Script script_of(char32_t c, const Style& style) {
  const bool may_be_raised = (c >= U'²' && c <= U'¹') || (c >= U'ʰ' && c <= U'ˣ') || (c >= U'ᵃ' && c <= U'ⁿ');
  if (style.superscript || (may_be_raised && kRaised.contains(c))) return Script::raised;
  return style.subscript || (c >= U'₀' && c <= U'₎') ? Script::lowered : Script::level;
}

char32_t in_script(char32_t c, Script script) {
  if (script == Script::level) return c;
  const std::u32string_view forms = script == Script::raised ? kRaised : kLowered;
  const std::size_t index = kLevel.find(c);
  return index < forms.size() ? forms[index] : c;
}

std::string in_script(std::string_view text, Script script) {
  if (script == Script::level) return std::string(text);
  const std::u32string level = to_utf32(text);
  const auto is_spelt = [&](std::size_t i) { return i < level.size() && is_letter(level[i]); };
  std::string out;
  for (std::size_t i = 0; i < level.size(); ++i)
    append_utf8(out,
                is_spelt(i) && (is_spelt(i - 1) || is_spelt(i + 1)) ? level[i] : in_script(level[i], script));
  return out;
}

std::string unstyled(const Text& text) {
  if (text.spans.empty()) return text.plain;
  const Text spelled = spelled_out(text);
  const std::string_view plain = spelled.plain;
  std::string out;
  std::size_t done = 0;
  for (const StyledSpan& span : spelled.spans) {
    const std::string_view struck = trimmed(plain.substr(span.begin, span.end - span.begin));
    if (struck.empty()) continue;
    const std::size_t begin = struck.data() - plain.data();
    out.append(plain, done, begin - done).append("~~").append(struck).append("~~");
    done = begin + struck.size();
  }
  return out.append(plain, done);
}

Text flattened(const Text& text) {
  const Text spelled = spelled_out(text);
  if (spelled.spans.empty()) return {one_line(spelled.plain)};
  StyleCursor styles(spelled);
  Text line;
  for (std::size_t i = 0; i < spelled.plain.size(); ++i) {
    const char c = std::max<unsigned char>(spelled.plain[i], ' ');
    if (c != ' ' || !line.plain.ends_with(' ')) line.append({&c, 1}, styles.at(i));
  }
  return line.trimmed();
}

}  // namespace bifolio::render
