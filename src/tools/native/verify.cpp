#include "tools/native/verify.h"

#include <algorithm>
#include <ranges>

#include "query/sentences.h"
#include "render/json.h"
#include "render/markdown_text.h"
#include "tools/native/common.h"
#include "tools/native/indexes.h"

namespace bifolio::tools {
namespace {

using query::Citation;
using query::Occurrence;
using Segments = std::span<const query::Segment>;

// These keep the longest reply well within the default budget, in any script.
constexpr std::size_t kPassageBytes = 1500, kWordsBytes = 120, kMostDifferences = 12, kMostCitations = 12,
                      kMostRemarks = 4;

std::string anchor_of(std::span<const Citation> citations) {
  const std::string &first = citations.front().anchor, &last = citations.back().anchor;
  return render::inert(first == last || first.contains('!') ? first : fmt::format("{}-{}", first, last));
}

std::string in_quotes(const Text& words) {
  return fmt::format("\"{}\"", render::inert(query::opening_of(words, kWordsBytes)));
}

// The place, then what is written there, then its boxes.
std::string describe(const Document& document, Segments segments, const Occurrence& occurrence) {
  const std::vector<Citation> citations = citations_of(segments, occurrence);
  const Text section = section_of(segments, segments[occurrence[0].segment]);
  std::string text = anchor_of(citations);
  if (const Page& page = *citations[0].part.page;
      document.paging == Paging::pages && !page.label.empty() && page.label != std::to_string(page.number))
    text += fmt::format(" (printed page {})", render::inert(query::opening_of(page.label, kWordsBytes)));
  if (!section.empty()) text += ", in " + in_quotes(section);
  text += fmt::format("\nThe document says: {}\n",
                      render::inert(query::opening_of(text_of(segments, occurrence), kPassageBytes)));
  std::string boxes;
  for (const Citation& citation : citations | std::views::take(kMostCitations))
    if (citation.box != Box{})
      boxes +=
          fmt::format("{} {} {}", boxes.empty() ? "" : ";", citation.anchor, render::json_box(citation.box));
  if (!boxes.empty())
    text += fmt::format("Boxes (left, top, right, bottom, in {}):{}\n",
                        document.unit == Unit::pixel ? "pixels" : "points", boxes);
  if (std::ranges::any_of(
          citations, [](const Citation& citation) { return citation.part.block->origin == Origin::ocr; }))
    text += fmt::format("This rests on OCR (confidence {:.2f}), which can misread. View {} to be sure.\n",
                        std::ranges::min(citations, {}, &Citation::confidence).confidence,
                        render::inert(citations[0].anchor));
  if (std::ranges::any_of(citations, [](const Citation& citation) {
        return citation.part.block->origin == Origin::estimated;
      }))
    text += "This rests on values that a model estimated from a chart, and that the page may not print.\n";
  return text;
}

// Such as `"not", "5,000"`; empty when nothing is struck there.
std::string strike_list(Segments segments, const Occurrence& occurrence) {
  const std::vector<std::string> strikes = strikes_within(segments, occurrence);
  std::string list;
  for (const std::string& words : strikes | std::views::take(kMostRemarks))
    list += (list.empty() ? "" : ", ") + in_quotes({words});
  return strikes.size() > kMostRemarks ? fmt::format("{} and {} more", list, strikes.size() - kMostRemarks)
                                       : list;
}

std::string describe(std::span<const query::BrokenWord> guesses) {
  std::string text;
  for (const auto& [head, tail] : guesses | std::views::take(kMostRemarks))
    text += fmt::format("This rests on a guess: a line ends within {}, which may be {} or {}.\n",
                        in_quotes({fmt::format("{}-/{}", head, tail)}), in_quotes({head + tail}),
                        in_quotes({fmt::format("{}-{}", head, tail)}));
  if (guesses.size() > kMostRemarks)
    text += fmt::format("And on {} more such.\n", guesses.size() - kMostRemarks);
  return text;
}

std::string describe(std::span<const query::Difference> differences) {
  std::string text;
  for (const auto& [in_quote, written, after] : differences | std::views::take(kMostDifferences)) {
    if (in_quote.empty())
      text += fmt::format("- the quote lacks {} {}\n", in_quotes(written),
                          after.empty() ? "at its start" : "after " + in_quotes(after));
    else if (written.empty())
      text += fmt::format("- the quote adds {}\n", in_quotes(in_quote));
    else
      text += fmt::format("- the quote has {} where the document has {}\n", in_quotes(in_quote),
                          in_quotes(written));
  }
  if (differences.size() > kMostDifferences)
    text += fmt::format("- and {} more\n", differences.size() - kMostDifferences);
  return text;
}

std::string nearest_text(const Document& document, Segments segments, const query::Finding& finding) {
  if (finding.nearest.empty()) return {};
  std::string reasons = describe(finding.differences);
  if (const std::string strikes = strike_list(segments, finding.nearest); !strikes.empty())
    reasons += fmt::format("- the document strikes out {}\n", strikes);
  if (reasons.empty()) reasons = "- the quote spaces or ends a word or a number differently\n";
  return describe(document, segments, finding.nearest) + reasons;
}

std::string exact_text(const Document& document, Segments segments, std::span<const query::Match> places) {
  const auto& [first, guesses] = places.front();
  std::string text = "EXACT " + describe(document, segments, first) + describe(guesses), others;
  if (const std::string strikes = strike_list(segments, first); !strikes.empty())
    text += fmt::format("The quote leaves out what the document strikes out: {}.\n", strikes);
  for (const query::Match& other : places.subspan(1))
    others +=
        fmt::format("{}{}{}", others.empty() ? "" : ", ", anchor_of(citations_of(segments, other.place)),
                    other.guesses.empty() ? "" : " (by a guess at a hyphen)");
  if (!others.empty())
    text += fmt::format("Also at {}{}\n", others,
                        places.size() == query::Finding::kMostPlaces ? ", and perhaps more" : "");
  return text;
}

}  // namespace

Verdict verify(const input::Source& source, std::string_view quote, const engine::ReadOptions& options,
               const Context& context) {
  const auto document = context.engine.read(source, options, context.control);
  const auto indexes = indexes_of(document);
  const query::Finding finding = query::find_quote(indexes->segments, indexes->skeleton(), quote);
  if (!finding.exact.empty()) return {true, exact_text(*document, indexes->segments, finding.exact)};

  const std::string nearest = nearest_text(*document, indexes->segments, finding);
  if (const std::string unread = unread_remark(*document); !unread.empty())
    return {false,
            fmt::format("INCOMPLETE: not in what was read, but not all was. {}\n{}{}", render::inert(unread),
                        nearest.empty() ? "" : "The nearest passage is ", nearest)};
  if (!nearest.empty()) return {false, "DIFFERS " + nearest};
  const std::string notes = other_notices(*document);
  return {false, fmt::format("NOT FOUND: nothing close in {}.{}\n{}", size_of(*document),
                             used_ocr(*document) ? " This rests on OCR, which can misread." : "",
                             notes.empty() ? "" : fmt::format("Note: {}\n", render::inert(notes)))};
}

Tool verify_quote_tool() {
  return {.name = "verify_quote",
          .description =
              "Check that a document really says a quotation before you cite it. Answers EXACT (with anchor "
              "and boxes), DIFFERS (with the nearest passage and the words that differ), NOT FOUND, or "
              "INCOMPLETE (some pages were unreadable). Line and page breaks and typography do not matter; "
              "every word, digit and sign does. Struck words do not count as said.",
          .parameters = {source_parameter("source", "Path, URL, data URI or base64."),
                         {.name = "quote",
                          .description = "One unbroken passage, without ellipses.",
                          .required = true},
                         password_parameter()},
          .run = [](const Json& arguments, const Context& context) {
            const input::Source source =
                context.resolver.open(text_argument(arguments, "source"), context.control.stop);
            return Reply{verify(source, text_argument(arguments, "quote"),
                                {.password = std::string(text_argument(arguments, "password"))}, context)
                             .text};
          }};
}

}  // namespace bifolio::tools
