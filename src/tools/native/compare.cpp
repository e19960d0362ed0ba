#include "tools/native/compare.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/lru.h"
#include "input/digest.h"
#include "model/limits.h"
#include "query/budget.h"
#include "query/change_report.h"
#include "render/markdown_text.h"
#include "render/remarks.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"

namespace bifolio::tools {
namespace {

// A line holds two texts, at up to a token a byte, and must leave room for the rest of the reply.
constexpr std::size_t kShareOfText = 4, kShortestText = 80;
constexpr std::size_t kShareOfCache = 4;

using Sources = std::array<input::Source, 2>;
using Documents = std::array<std::shared_ptr<const Document>, 2>;
constexpr std::array kRoles{"original", "modified"};

struct Report {
  std::string opening;
  std::vector<query::ReportLine> lines;
};

bool has_pagination(const Document& document) {
  return std::ranges::any_of(
      document.pages, [](const Page& page) { return std::ranges::any_of(page.blocks, is_dispensable); });
}

std::string left_out_line(const Documents& documents, const query::Comparison& comparison) {
  std::vector<std::string> places;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    std::vector<int> pages;
    for (const Page& page : documents[i]->pages)
      if (std::ranges::any_of(page.blocks, render::is_picture, &Block::kind)) pages.push_back(page.number);
    if (!pages.empty()) places.push_back(fmt::format("{} of the {}", page_list(pages), kRoles[i]));
  }
  std::vector<std::string> things{
      "formatting",
      places.empty() ? "pictures" : fmt::format("pictures (on {})", fmt::join(places, " and "))};
  if (std::ranges::any_of(documents, [](const auto& document) { return has_pagination(*document); }))
    things.emplace_back("page numbers, and which pages bear a running head");
  if (documents[0]->paging == Paging::sheets || documents[1]->paging == Paging::sheets)
    things.emplace_back("the formulas behind values");
  things.insert(things.end(), comparison.left_out.begin(), comparison.left_out.end());
  return fmt::format("Not compared: {}.\n", fmt::join(things, "; "));
}

std::string opening(const Documents& documents, const query::Comparison& comparison) {
  std::string caveats = left_out_line(documents, comparison);
  bool is_all_read = true;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    if (const std::string unread = unread_remark(*documents[i]); !unread.empty()) {
      caveats += fmt::format("Not read in the {}: {}\n", kRoles[i], render::inert(unread));
      is_all_read = false;
    }
    if (const std::string notes = other_notices(*documents[i]); !notes.empty())
      caveats += fmt::format("Note on the {}: {}\n", kRoles[i], render::inert(notes));
    if (used_ocr(*documents[i]))
      caveats += fmt::format("The {} was read by OCR, so a small change may be {}.\n", kRoles[i],
                             comparison.changes.empty() ? "missed" : "a misreading");
  }
  const std::string sizes =
      fmt::format("original: {}; modified: {}", size_of(*documents[0]), size_of(*documents[1]));
  if (comparison.changes.empty())
    return fmt::format("No changes in the text{} ({}).\n{}", is_all_read ? "" : " that was read", sizes,
                       caveats);
  return fmt::format("{} ({}). Places are original → modified.\n{}", query::tally(comparison.changes), sizes,
                     caveats);
}

Report report_on(const Sources& sources, const CompareRequest& request, const Context& context) {
  const bool bounded = request.max_tokens > 0;
  engine::Control control = context.control;
  if (!bounded) control.deadline.reset();
  Documents documents;
  context.engine.for_each(sources.size(), [&](std::size_t i) {
    try {
      documents[i] = context.engine.read(sources[i], request.options, control);
    } catch (const Error& error) {
      fail(error.code(), "the {} ({}): {}", kRoles[i], sources[i].name, error.what());
    }
  });
  const query::Comparison comparison = query::compare(*documents[0], *documents[1], control.stop);
  return {opening(documents, comparison),
          query::change_report(
              comparison.changes,
              bounded ? std::max(request.max_tokens / kShareOfText, kShortestText) : std::string::npos)};
}

// The reports that were cut, so that their later replies need neither read nor compare.
engine::Lru<std::shared_ptr<const Report>>& cut_reports() {
  static engine::Lru<std::shared_ptr<const Report>> reports(limits::kMemoryCacheBytes / kShareOfCache);
  return reports;
}

// All that a report depends on. With the password in it, only one who knows that gets a locked file's report.
std::string key_of(std::string_view files, const CompareRequest& request) {
  const engine::ReadOptions& options = request.options;
  return input::sha256(fmt::format(
      "{} {} {} {} {} {}", files, request.max_tokens, std::to_underlying(options.ocr),
      std::to_underlying(options.recognition.model), options.recognition.language, options.password));
}

std::size_t bytes_of(const Report& report) {
  std::size_t bytes = report.opening.size();
  for (const query::ReportLine& line : report.lines)
    bytes += sizeof line + line.heading.size() + line.text.size();
  return bytes;
}

}  // namespace

std::string compare_sources(const CompareRequest& request, const Context& context) {
  const Sources sources{context.resolver.open(request.original, context.control.stop),
                        context.resolver.open(request.modified, context.control.stop)};
  const bool bounded = request.max_tokens > 0;
  const std::string files = bounded || !request.cursor.empty()
                                ? context.engine.digest(sources[0]) + context.engine.digest(sources[1])
                                : "";
  const std::string key = key_of(files, request);
  std::shared_ptr<const Report> report =
      request.cursor.empty() ? nullptr : cut_reports().find(key).value_or(nullptr);
  const bool is_kept = report != nullptr;
  if (!is_kept) report = std::make_shared<const Report>(report_on(sources, request, context));

  const std::vector<query::ReportLine>& lines = report->lines;
  // Pages that are read later make another report, in which the old place means nothing.
  const std::string digest = input::sha256(fmt::format("{} {}", files, lines.size()));
  const std::size_t first = resume_at(request.cursor, digest,
                                      "One of the documents, or how much of it has been read,", lines.size());

  const std::string start = first == 0 ? report->opening : "";
  const std::size_t left = lines.size() - first;
  const auto reply = [&](std::size_t count) {
    std::string text = start + query::write(std::span(lines).subspan(first, count));
    if (count < left)
      text += fmt::format("\n{} more. {}\n", counted(left - count, "line"),
                          invitation(Cursor{digest, {static_cast<int>(first + count)}}.text()));
    return text;
  };
  const std::size_t count = bounded ? query::count_within(left, request.max_tokens, reply) : left;
  if (count < left && !is_kept) cut_reports().keep(key, report, bytes_of(*report));
  return reply(count);
}

Tool compare_documents_tool() {
  return {.name = "compare_documents",
          .description =
              "List what changed between two versions of a document, in any formats: a summary by section, "
              "then word edits, additions, removals, moves and table cells, each cited in both, and what "
              "was not compared. Reflow and page numbers are not changes.",
          .parameters = {source_parameter("original", "Path, URL, data URI or base64."),
                         source_parameter("modified", "Likewise."), max_tokens_parameter(),
                         cursor_parameter(), password_parameter()},
          .run = [](const Json& arguments, const Context& context) {
            return Reply{compare_sources({arguments["original"],
                                          arguments["modified"],
                                          arguments["max_tokens"],
                                          std::string(text_argument(arguments, "cursor")),
                                          {.password = std::string(text_argument(arguments, "password"))}},
                                         context)};
          }};
}

}  // namespace bifolio::tools
