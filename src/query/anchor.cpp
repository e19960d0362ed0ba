#include "query/anchor.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>

#include "model/cell_names.h"
#include "model/error.h"
#include "model/unicode.h"
#include "query/clauses.h"
#include "render/passage.h"
#include "render/remarks.h"

namespace bifolio::query {
namespace {

using Kind = Anchor::Kind;
using render::Passage;

constexpr int kLast = std::numeric_limits<int>::max();

// Each take_ function consumes what it recognises, with the spaces after it.
bool take(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word)) return false;
  text = trimmed(text.substr(word.size()));
  return true;
}

std::optional<int> take_number(std::string_view& text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || text.starts_with('-')) return {};
  text = trimmed(text.substr(end - text.data()));
  return number;
}

bool take_page_word(std::string_view& text) {
  return std::ranges::any_of(std::array{"pages", "page", "slides", "slide", "pp.", "p.", "p"},
                             [&](std::string_view word) { return take(text, word); });
}

std::optional<Anchor> parse_pages(std::string_view text) {
  Anchor anchor;
  do {
    take_page_word(text);
    const std::optional<int> first = take_number(text);
    if (!first) return {};
    PageRange range{*first, *first};
    if (take(text, "-") || take(text, "–")) {
      take_page_word(text);
      range.last = take_number(text).value_or(kLast);
    }
    anchor.pages.push_back(range);
  } while (take(text, ","));
  return text.empty() ? std::optional(anchor) : std::nullopt;
}

std::optional<Anchor> parse_blocks(std::string_view text) {
  const Kind kind = take(text, "s") ? Kind::section : take(text, "t") ? Kind::table : Kind::blocks;
  if (kind == Kind::blocks && !take(text, "p")) return {};
  const std::optional<int> page = take_number(text),
                           block = take(text, ".") ? take_number(text) : std::nullopt;
  if (!page || !block) return {};
  Anchor anchor{kind, {{*page, *page}}, *block, *block};
  if (kind == Kind::blocks && take(text, "-")) {
    const bool names_page = take(text, "p");
    std::optional<int> last = take_number(text);
    if (last && take(text, ".")) {
      anchor.pages[0].last = *last;
      last = take_number(text);
    } else if (names_page) {
      return {};
    }
    if (!last) return {};
    anchor.last_block = *last;
  }
  return text.empty() ? std::optional(anchor) : std::nullopt;
}

CellPlace take_cell(std::string_view& text) {
  text = trimmed(text);
  const CellPlace place = take_cell_name(text);
  text = trimmed(text);
  return place;
}

Extent between(int a, int b) {
  if (b == 0) return {std::max(a, 1), kLast};
  return {std::max(std::min(a, b), 1), std::min(std::max(a, b), kLast - 1) + 1};
}

// The same for a label and for each way in which a reply escapes it.
std::string label_key(std::string label) {
  std::erase(label, '\\');
  return render::comment(lower_case(label));
}

const Page* page_labelled(const Document& document, std::string_view label) {
  const auto found = std::ranges::find(document.pages, label_key(unquoted_sheet_name(label)),
                                       [](const Page& page) { return label_key(page.label); });
  return found == document.pages.end() || found->label.empty() ? nullptr : &*found;
}

Anchor anchor_of(const Page& page) { return {Kind::pages, {{page.number, page.number}}}; }

Anchor anchor_of(const Passage& passage, Kind kind) {
  return {kind, anchor_of(passage.page()).pages, passage.block().number, passage.block().number};
}

std::optional<Anchor> find_page_or_cells(const Document& document, std::string_view name) {
  const bool is_workbook = document.paging == Paging::sheets;
  if (const Page* sheet = is_workbook ? page_labelled(document, name) : nullptr) return anchor_of(*sheet);
  if (std::string_view label = name; take(label, "printed") || take(label, "sheet") || take(label, "page"))
    if (const Page* page = page_labelled(document, label)) return anchor_of(*page);
  const std::size_t bang = name.rfind('!');
  if (!is_workbook || document.pages.empty()) return {};
  const bool names_sheet = bang != std::string_view::npos;
  const Page* sheet = names_sheet ? page_labelled(document, name.substr(0, bang)) : &document.pages.front();
  std::string_view cells = names_sheet ? name.substr(bang + 1) : name;
  const CellPlace first = take_cell(cells);
  const bool is_range = take(cells, ":");
  const CellPlace last = is_range ? take_cell(cells) : first;
  if (!sheet || !cells.empty() || first == CellPlace{} || !(names_sheet || is_range)) return {};
  return Anchor{.kind = Kind::cells,
                .pages = anchor_of(*sheet).pages,
                .rows = between(first.row, last.row),
                .columns = between(first.column, last.column)};
}

// "5.2" begins "5.2. Tokens", and not "5.21" or "5.2.1".
bool begins_with_words(std::string_view title, std::string_view name) {
  if (!title.starts_with(name)) return false;
  title.remove_prefix(name.size());
  if (title.starts_with('.') || title.starts_with('-')) title.remove_prefix(1);
  return !is_letter(first_code_point(title)) && !is_digit(first_code_point(title));
}

// The table that a caption gives this name; in a document that does not number its tables, the nth.
std::optional<Anchor> find_table(const std::vector<Passage>& passages, std::string_view name) {
  const auto is_table = [&](std::size_t i) {
    return i < passages.size() && render::has_table(passages[i].block());
  };
  bool numbered = false;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    if (is_table(i) || !(is_table(i + 1) || is_table(i - 1))) continue;
    const std::string title = lower_case(one_line(passages[i]));
    numbered |= passages[i].kind() == BlockKind::caption && title.starts_with("table");
    if (!begins_with_words(title, name)) continue;
    const auto gap = [&](std::size_t table) {
      const bool same_page = &passages[table].page() == &passages[i].page();
      return same_page ? -y_overlap(passages[table].block().box, passages[i].block().box) : 1e9F;
    };
    const bool is_above = !is_table(i + 1) || (is_table(i - 1) && gap(i - 1) < gap(i + 1));
    return anchor_of(passages[is_above ? i - 1 : i + 1], Kind::table);
  }
  take(name, "table");
  int left = take_number(name).value_or(0);
  for (std::size_t i = 0; !numbered && name.empty() && i < passages.size(); ++i)
    if (is_table(i) && --left == 0) return anchor_of(passages[i], Kind::table);
  return {};
}

// What follows the "2.1" or the "item 1a." of a heading in small letters.
std::string_view after_number(std::string_view title) {
  if (const std::size_t space = title.find(' ');
      space + 1 < title.size() && is_letter(title[0]) && is_digit(title[space + 1])) {
    title.remove_prefix(space + 1);
    while (is_digit(first_code_point(title)) || is_letter(first_code_point(title))) take_code_point(title);
  }
  while (!title.empty() && !is_letter(first_code_point(title))) take_code_point(title);
  return title.substr(0, title.find_last_not_of('.') + 1);
}

std::optional<Anchor> find_clause(const std::vector<Passage>& passages, std::string_view number) {
  std::optional<Anchor> found;
  for (const Passage& passage : passages | std::views::reverse) {
    const Block& block = passage.block();
    if (clause_number(block) == number && (is_clause(block) || !found))
      found = anchor_of(passage, Kind::blocks);
  }
  return found;
}

// The first heading that is the name, with or without its number; failing that, one that begins with it or
// holds it. A number may also be that of a clause.
std::optional<Anchor> find_section(const std::vector<Passage>& passages, std::string_view name) {
  std::optional<Anchor> best;
  int best_rank = 0;
  const bool is_number = std::ranges::none_of(to_utf32(name), is_letter);
  for (const Passage& passage : passages) {
    if (passage.kind() != BlockKind::heading) continue;
    const std::string title = lower_case(one_line(passage));
    const int rank = title == name || after_number(title) == name ? 3
                     : begins_with_words(title, name)             ? 2
                                                                  : !is_number && title.contains(name);
    if (rank > best_rank) best = anchor_of(passage, Kind::section);
    best_rank = std::max(best_rank, rank);
  }
  return !best && is_number ? find_clause(passages, name) : best;
}

}  // namespace

Anchor parse_anchor(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  if (lower.empty()) return {};
  Anchor anchor =
      parse_pages(lower).or_else([&] { return parse_blocks(lower); }).value_or(Anchor{Kind::name});
  if (lower == "outline") anchor.kind = Kind::outline;
  anchor.text = trimmed(text);
  for (const PageRange& range : anchor.pages) {
    if (range.first < 1)
      fail(ErrorCode::bad_argument, "'{}' names page 0, but pages count from 1.", anchor.text);
    if (range.last < range.first) fail(ErrorCode::bad_argument, "'{}' ends before it begins.", anchor.text);
  }
  return anchor;
}

PageSet pages_for(const Anchor& anchor) {
  return anchor.kind == Kind::pages || anchor.kind == Kind::blocks ? anchor.pages : PageSet{};
}

Anchor resolve(const Anchor& anchor, const Document& document) {
  if (anchor.kind != Kind::name) return anchor;
  const std::string name = lower_case(render::one_line(anchor.text));
  std::optional<Anchor> found = find_page_or_cells(document, name);
  const std::vector<Passage> passages = found ? std::vector<Passage>{} : render::running_text_of(document);
  if (!found && name.starts_with("table")) found = find_table(passages, name);
  if (!found) found = find_section(passages, name);
  if (std::string_view rest = name;
      !found && (take(rest, "section") || take(rest, "chapter") || take(rest, "clause") || take(rest, "§")))
    found = rest.empty() ? std::nullopt : find_section(passages, rest);
  if (!found)
    fail(ErrorCode::not_found,
         "No section, table or sheet is called '{}'. The anchor 'outline' lists them; pages are p3 or p2-5, "
         "and a block is p3.2.",
         anchor.text);
  found->text = anchor.text;
  return *found;
}

}  // namespace bifolio::query
