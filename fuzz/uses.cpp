#include "uses.h"

#include <algorithm>
#include <ranges>

#include "invariants.h"
#include "query/change_report.h"
#include "query/search.h"
#include "query/verify.h"

namespace bifolio::fuzz {
namespace {

using namespace query;

void check_output(std::string_view text, Format format) {
  check_utf8(text);
  if (format == Format::json) check_json(text);
  if (format != Format::chunks) return;
  for (const auto line : std::views::split(text, '\n'))
    if (!line.empty()) check_json(std::string_view(line));
}

void follow(const Document& document, const std::string& anchor) {
  const auto read = [&] {
    written(document, select_pieces(document, resolve(parse_anchor(anchor), document)), Format::markdown);
  };
  require(accepts(read), "an anchor that is printed can be read", anchor);
}

void write_whole(const Document& document, Choices& choices) {
  const Output output{choices.up_to(Format::chunks), choices.up_to(render::TableStyle::html)};
  check_output(write(document, output), output.format);
}

void write_outline(const Document& document, Choices& choices) {
  const std::vector<OutlineEntry> outline = outline_of(document);
  for (const Format format : {Format::markdown, Format::json}) check_output(write(outline, {format}), format);
  if (!outline.empty()) follow(document, choices.among(outline).anchor);
}

void write_portions(const Document& document, Choices& choices) {
  constexpr int kMostPortions = 20;
  const Format format = choices.up_to(Format::chunks);
  const Selection selection = select(document, {}, format);
  const Budget budget{static_cast<std::size_t>(choices.among({1, 30, 100, 500})),
                      [&](std::span<const Piece> pieces) { return written(document, pieces, format); }};
  std::vector<std::optional<Position>> starts{std::nullopt};
  while (const std::optional<Position> next = take(selection, starts.back(), budget).next) {
    require(!std::ranges::contains(starts, next), "each portion makes progress");
    if (starts.size() == kMostPortions) break;
    starts.push_back(next);
  }
}

void search_own_words(const Document& document, Choices& choices) {
  const std::vector<Segment> segments = segments_of(document);
  if (segments.empty()) return;
  std::vector<Clause> clauses;
  if (!accepts([&] { clauses = parse_query(shown(choices.among(segments)).plain); })) return;
  const Ranking ranking = rank(std::array{scan(segments, TermIndex(segments), clauses)}, clauses);
  if (ranking.hits.empty()) return;
  const Quotation found = quote_hit(segments, choices.among(ranking.hits).passage, clauses, ranking.rarities);
  check_utf8(found.text.plain + found.section.plain);
  follow(document, found.anchor);
}

void verify_own_words(const Document& document, Choices& choices) {
  const std::vector<Segment> segments = segments_of(document);
  if (segments.empty()) return;
  const Text text = choices.among(segments).text;
  const std::string& words = text.plain;
  // Without its style, 10³ would be quoted as 103, which it does not say. Nor does it say what it strikes
  // out.
  const bool is_level = std::ranges::none_of(text.spans, [](const StyledSpan& span) {
    return span.style.superscript || span.style.subscript || span.style.struck;
  });
  const std::string slip = choices.among({"", " and", "1", "** $"});
  Finding finding;
  if (!accepts([&] { finding = find_quote(segments, Skeleton(segments), words + slip); })) return;
  if (slip.empty() && is_level) require(!finding.exact.empty(), "a document says what it says", words);
  for (const Difference& difference : finding.differences)
    check_utf8(difference.quoted.plain + difference.written.plain + difference.after.plain);
  const Occurrence& place = finding.exact.empty() ? finding.nearest : finding.exact.front().place;
  if (place.empty()) return;
  check_utf8(text_of(segments, place).plain);
  for (const Citation& citation : citations_of(segments, place)) follow(document, citation.anchor);
}

// Swaps blocks, and gives one the words of two.
Document edited(Document document, Choices& choices) {
  for (Page& page : document.pages) {
    if (page.blocks.empty()) continue;
    const auto any = [&]() -> Block& { return page.blocks[choices.below(page.blocks.size())]; };
    Block &first = any(), &second = any(), &third = any();
    if (&first != &second) std::swap(first, second);
    Text& text = third.table.cells.empty() ? third.text : third.table.cells.back().text;
    text.append(Text(first.text));
  }
  return document;
}

void compare_with_edit(const Document& document, Choices& choices) {
  require(compare(document, document).changes.empty(), "a document does not differ from itself");
  const Document other = edited(document, choices);
  check_utf8(write(change_report(compare(document, other).changes, choices.among({40, 1000}))));
}

}  // namespace

void use(const Document& document, Choices choices) {
  check_document(document);
  choices.among({write_whole, write_whole, write_outline, write_portions, search_own_words, verify_own_words,
                 compare_with_edit})(document, choices);
}

std::string written(const Document& document, std::span<const Piece> pieces, Format format) {
  std::string text = write(document, pieces, {format});
  check_output(text, format);
  return text;
}

}  // namespace bifolio::fuzz
