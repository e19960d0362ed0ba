#include "query/unmarked.h"

#include <algorithm>
#include <array>

#include "model/unicode.h"
#include "query/fold.h"
#include "query/sentences.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

constexpr auto kReplacements = std::to_array<Replacement>(
    {{"<s>", "~~"},    {"</s>", "~~"}, {"<b>", ""},     {"</b>", ""},  {"<i>", ""},   {"</i>", ""},
     {"<br>", " "},    {"<code>", ""}, {"</code>", ""}, {"<td>", " "}, {"</td>", ""}, {"<th>", " "},
     {"</th>", ""},    {"<tr>", " "},  {"</tr>", ""},   {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"},
     {"&quot;", "\""}, {"**", ""},     {"`", ""},       {"|", " "}});

// The length of the syntax that the text starts with and that leaves nothing behind; 0 for none.
std::size_t vanishing_syntax(std::string_view text, std::string& out) {
  const auto through = [&](std::string_view end) {
    return text.contains(end) ? text.find(end) + end.size() : 0;
  };
  if (text.starts_with("<!--")) return through("-->");
  if (text.starts_with("](") && out.contains('[')) {
    out.erase(out.rfind('['), 1);
    return through(")");
  }
  const char before = out.empty() ? '\n' : out.back(), after = text.size() > 1 ? text[1] : ' ';
  // Between digits or spaces, a star multiplies.
  if (text[0] == '*' && after != '*')
    return !(is_digit(before) && is_digit(after)) && !(before == ' ' && after == ' ');
  if (before != '\n') return 0;
  const std::size_t hashes = text.find_first_not_of('#');
  if (hashes > 0 && hashes < text.size() && text[hashes] == ' ') return hashes + 1;
  if (text[0] == ' ') return 1;
  return (text.starts_with("- ") || text.starts_with("> ")) && !is_digit(first_code_point(text.substr(2)))
             ? 2
             : 0;
}

}  // namespace

std::string without_markdown(std::string_view text) {
  std::string out;
  std::size_t script_start = 0;
  while (!text.empty()) {
    const auto known =
        std::ranges::find_if(kReplacements, [&](const Replacement& r) { return text.starts_with(r.first); });
    if (const std::size_t end = text[0] == '$' ? text.find('$', 2) : 0; end > 0 && end < text.size()) {
      out += text.substr(0, end + 1);  // TeX has no Markdown in it.
      text.remove_prefix(end + 1);
    } else if (const std::size_t length = vanishing_syntax(text, out)) {
      text.remove_prefix(length);
    } else if (text.starts_with("<sup>") || text.starts_with("<sub>")) {
      script_start = out.size();
      text.remove_prefix(text.find('>') + 1);
    } else if (text.starts_with("</sup>") || text.starts_with("</sub>")) {
      const auto script = text.starts_with("</sup>") ? render::Script::raised : render::Script::lowered;
      const std::size_t start = whole_characters(out, script_start);
      out.replace(start, std::string::npos, in_script(out.substr(start), script));
      text.remove_prefix(text.find('>') + 1);
    } else if (known != kReplacements.end()) {
      text.remove_prefix(known->first.size());
      out += known->second;
    } else {
      const bool is_escape =
          text[0] == '\\' && text.size() > 1 && text[1] > ' ' && !is_word_character(text[1]);
      out += text[is_escape];
      text.remove_prefix(1 + is_escape);
    }
  }
  return out;
}

Text with_strikes(std::string_view text) {
  constexpr std::string_view kMark = "~~";
  Text out;
  for (std::size_t open = 0; (open = text.find(kMark)) < text.size();) {
    const std::size_t begin = open + kMark.size(), end = text.find(kMark, begin);
    if (end == std::string_view::npos) break;
    out.append(text.substr(0, open));
    out.append(text.substr(begin, end - begin), {.struck = true});
    text.remove_prefix(end + kMark.size());
  }
  out.append(text);
  return out;
}

std::string_view without_quotation_marks(std::string_view text) {
  constexpr auto kPairs = std::to_array<Replacement>(
      {{"\"", "\""}, {"“", "”"}, {"'", "'"}, {"‘", "’"}, {"«", "»"}, {"„", "“"}, {"「", "」"}});
  text = trimmed(text);
  for (const auto& [opening, closing] : kPairs)
    if (text.size() > opening.size() + closing.size() && text.starts_with(opening) && text.ends_with(closing))
      return text.substr(opening.size(), text.size() - opening.size() - closing.size());
  return text;
}

}  // namespace bifolio::query
