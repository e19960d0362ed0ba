// Escaping every punctuation mark would be safe, but people and models read this text raw, and pay for each
// backslash. So a mark is escaped only where CommonMark, or GitHub's tables, strike-through and maths, could
// give it a meaning. Brackets are the commonest case: "[12]" stays as it is, because no link definition is
// ever let through, and a link then needs a parenthesis straight after the bracket.
#include "render/markdown_text.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "model/unicode.h"
#include "render/html_text.h"
#include "render/passage.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

using Place = Setting::Place;

constexpr auto kMayBeSyntax = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < ' '; ++c) table[c] = true;
  for (const unsigned char c : std::string_view("\\`*_[](<&|~$#")) table[c] = true;
  return table;
}();

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
bool is_ascii_word(char c) { return c > 0 && (is_letter(c) || is_digit(c)); }
bool is_ascii_mark(char c) { return c > ' ' && !is_ascii_word(c); }
bool is_word(char32_t c) { return is_letter(c) || is_digit(c); }

// Whether an emphasis delimiter works between these two characters, the second being the emphasised one.
bool is_flanking(char32_t outside, char32_t inside) {
  if (outside == '*' || outside == '~' || is_space(inside)) return false;
  return is_word(inside) || outside <= ' ' || (outside < 0x80 && is_ascii_mark(outside));
}

class Writer {
 public:
  Writer(std::string& out, const Text& text, const Setting& setting)
      : out_(out), text_(text), plain_(text.plain), setting_(setting) {
    at_line_start_ = setting.starts_line && setting.place == Place::paragraph;
    end_ = plain_.size();
    while (end_ > 0 && is_blank(plain_[end_ - 1])) --end_;
  }

  void write() {
    std::size_t done = 0;
    while (done < end_ && is_blank(plain_[done])) ++done;
    for (auto span = text_.spans.begin(); span != text_.spans.end();) {
      const auto in_other_link = [&](const StyledSpan& before, const StyledSpan& after) {
        return before.style.link.empty() || before.style.link != after.style.link ||
               before.end != after.begin;
      };
      auto last = std::adjacent_find(span, text_.spans.end(), in_other_link);
      if (last != text_.spans.end()) ++last;
      done = write_link({span, last}, done);
      span = last;
    }
    write_plain(done, end_);
  }

 private:
  char at(std::size_t i) const { return i < plain_.size() ? plain_[i] : ' '; }
  char previous() const { return out_.empty() ? ' ' : out_.back(); }

  // Styles stop short of the blanks at their ends, where delimiters would not work.
  std::pair<std::size_t, std::size_t> inked(std::size_t begin, std::size_t end) const {
    while (begin < end && is_blank(plain_[begin])) ++begin;
    while (begin < end && is_blank(plain_[end - 1])) --end;
    return {begin, end};
  }

  // Writes from `done` to the end of spans that share a link or have none, and returns where it stopped.
  std::size_t write_link(std::span<const StyledSpan> spans, std::size_t done) {
    const auto [begin, end] = inked(spans.front().begin, spans.back().end);
    if (begin == end) return done;
    write_plain(done, begin);
    const std::string link = safe_link(spans.front().style.link);
    const std::string_view shown = plain_.substr(begin, end - begin);
    if (link == shown && link.starts_with("http") && link.contains("://")) {
      write_syntax('<' + link + '>');
      return end;
    }
    in_link_ = !link.empty();
    if (in_link_ && previous() == '!') out_.insert(out_.size() - 1, 1, '\\');
    if (in_link_) write_syntax("[");
    done = begin;
    for (const StyledSpan& span : spans) {
      const auto [from, to] = inked(span.begin, span.end);
      if (from == to) continue;
      write_plain(done, from);
      write_styled(from, to, span.style);
      done = to;
    }
    if (in_link_) write_syntax("](" + link + ')');
    in_link_ = false;
    return end;
  }

  void write_styled(std::size_t begin, std::size_t end, const Style& style) {
    const std::string_view text = plain_.substr(begin, end - begin);
    const bool bold = style.bold && !setting_.already_bold && !style.math,
               italic = style.italic && !style.math;
    const bool wrapped = style.code || style.superscript || style.subscript || style.math;
    const bool doubled = style.struck && (bold || italic);
    const bool delimit =
        !doubled && is_flanking(last_code_point(out_), wrapped ? '<' : first_code_point(text)) &&
        is_flanking(first_code_point(plain_.substr(end)), wrapped ? '>' : last_code_point(text));
    std::string closing;
    const auto open = [&](bool wanted, std::string_view delimiter, std::string_view tag) {
      if (!wanted) return;
      const bool as_tag = !delimit || delimiter.empty();
      write_syntax(as_tag ? '<' + std::string(tag) + '>' : std::string(delimiter));
      closing.insert(0, as_tag ? "</" + std::string(tag) + '>' : std::string(delimiter));
    };
    // Backticks take no escapes, so code that could pass for a marker or merge with its neighbour has tags.
    const bool tagged_code =
        style.code && (text.contains("<!--") || previous() == '`' || text.contains("\\|"));
    open(bold, "**", "b");
    open(italic, "*", "i");
    open(style.struck, "~~", "s");
    open(style.superscript, "", "sup");
    open(style.subscript, "", "sub");
    open(tagged_code && !style.math, "", "code");
    if (style.math)
      write_verbatim('$' + inert_tex(text) + '$');
    else if (style.code && !tagged_code)
      write_verbatim(code_span(text));
    else
      write_plain(begin, end);
    out_ += closing;
  }

  void write_verbatim(std::string_view text) {
    at_line_start_ = false;
    for (const char c : text) {
      if (c == '|' && setting_.place == Place::cell) out_ += '\\';
      out_ += c;
    }
  }

  void write_syntax(std::string_view syntax) {
    at_line_start_ = false;
    out_ += syntax;
  }

  void write_plain(std::size_t i, std::size_t end) {
    while (i < end) {
      if (at_line_start_) {
        i = write_line_start(i, end);
        continue;
      }
      const std::size_t begin = i;
      while (i < end && !kMayBeSyntax[static_cast<unsigned char>(plain_[i])]) ++i;
      out_ += plain_.substr(begin, i - begin);
      if (i < end) write_special(i++, end);
    }
  }

  // Drops the indent, which would make code, and disarms whatever would open a block.
  std::size_t write_line_start(std::size_t i, std::size_t end) {
    const char c = plain_[i];
    if (is_blank(c)) return i + 1;
    at_line_start_ = false;
    if (is_digit(c)) {
      for (; i < end && is_digit(plain_[i]); ++i) out_ += plain_[i];
      if (i < end && (plain_[i] == '.' || plain_[i] == ')') && is_blank(at(i + 1))) out_ += '\\';
      return i;
    }
    const bool alone = is_blank(at(i + 1)) || at(i + 1) == c || at(i + 1) == '|';
    const bool opens = std::string_view(">|*_").contains(c) ||
                       (std::string_view("#-+=").contains(c) && alone) || (c == ':' && at(i + 1) == '-') ||
                       (c == '-' && at(i + 1) == ':') ||
                       (c == '[' && (holds("]:", 1, definitions_) || is_task_box(i)));
    if (!opens) return i;
    out_.append({'\\', c});
    return i + 1;
  }

  void write_special(std::size_t i, std::size_t end) {
    const char c = plain_[i];
    if (c == '\n') return write_line_break();
    if (is_blank(c)) return out_.push_back(c == '\t' ? c : ' ');
    // A backslash would do for a parser, but a search for our markers would still find "<!--".
    if (c == '<' && at(i + 1) == '!') return write_syntax("&lt;");
    if (needs_backslash(i, end)) out_ += '\\';
    out_ += c;
  }

  void write_line_break() {
    if (setting_.place != Place::paragraph || in_link_)
      return write_syntax(setting_.place == Place::heading ? " " : "<br>");
    out_.append("  \n").append(setting_.line_prefix);
    at_line_start_ = true;
  }

  bool needs_backslash(std::size_t i, std::size_t end) {
    const char before = previous(), after = at(i + 1);
    const bool at_edge = i + 1 == end && end != end_;  // Syntax of our own comes next.
    const bool spaced = before == ' ' && after == ' ' && !at_edge;
    switch (plain_[i]) {
      case '\\':
        return at_edge || is_ascii_mark(after) || is_blank(after);
      case '*':
        return !spaced;
      case '_':
        return !spaced && (at_edge || !is_ascii_word(before) || !is_ascii_word(after));
      case '[':
      case ']':
        return in_link_;
      case '(':
        return before == ']';
      case '<':
        return at_edge || is_letter(after) || after == '/' || after == '?' ||
               (after != ' ' && holds("@", 1, ats_));
      case '&':
        return starts_entity(i);
      case '|':
        return setting_.place == Place::cell;
      case '~':
        return !text_.spans.empty() || holds("~", 2, tildes_);
      case '$':
        return !text_.spans.empty() || holds("$", 2, dollars_);
      case '#':
        return setting_.place == Place::heading && before == ' ' && (after == '#' || i + 1 == end_);
      default:
        return true;
    }
  }

  bool is_task_box(std::size_t i) const {
    return std::string_view(" xX").contains(at(i + 1)) && at(i + 2) == ']';
  }

  bool starts_entity(std::size_t i) const {
    std::size_t end = i + 1 + (at(i + 1) == '#');
    while (is_ascii_word(at(end))) ++end;
    return end > i + 1 && at(end) == ';';
  }

  // Whether the whole text has the needle this often. The answer is kept, so that a long text is read once.
  bool holds(std::string_view needle, int times, std::optional<bool>& known) const {
    if (!known) {
      std::size_t found = plain_.find(needle);
      while (--times > 0 && found != std::string_view::npos) found = plain_.find(needle, found + 1);
      known = found != std::string_view::npos;
    }
    return *known;
  }

  std::string& out_;
  const Text& text_;
  std::string_view plain_;
  const Setting& setting_;
  std::size_t end_;  // Of the last character that is not blank.
  bool at_line_start_;
  bool in_link_ = false;
  std::optional<bool> definitions_, ats_, tildes_, dollars_;
};

}  // namespace

void append_markdown(std::string& out, const Text& text, const Setting& setting) {
  Writer(out, text, setting).write();
}

std::string inert(std::string_view text) { return inert(Text{std::string(text)}); }

std::string inert(const Text& text) {
  std::string out;
  append_markdown(out, flattened(text), {.starts_line = false});
  return out;
}

std::string code_span(std::string_view text) {
  const std::string ticks = backticks_for(text, 1), pad = text.contains('`') ? " " : "";
  return ticks + pad + one_line(text) + pad + ticks;
}

std::string inert_tex(std::string_view tex) {
  std::string out;
  for (const char c : one_line(tex)) {
    const bool opens_tag = out.ends_with('<') && (is_letter(c) || c == '!' || c == '/' || c == '?');
    if (opens_tag || (c == '(' && out.ends_with(']'))) out += ' ';
    if ((c == '$' || c == '`') && !out.ends_with('\\')) out += '\\';
    out += c;
  }
  if (out.ends_with('\\')) out += ' ';
  return out;
}

std::string backticks_for(std::string_view text, std::size_t at_least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    at_least = std::max(at_least, run + 1);
  }
  return std::string(at_least, '`');
}

}  // namespace bifolio::render
