#include "tools/native/compare.h"

#include <algorithm>

#include "input/digest.h"
#include "query/budget.h"
#include "query/change_report.h"
#include "render/markdown_text.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"

namespace bifolio::tools {
namespace {

// A line holds two texts, at up to a token a byte, and must leave room for the rest of the reply.
constexpr std::size_t kShareOfText = 4, kShortestText = 80;

using Documents = std::array<std::shared_ptr<const Document>, 2>;
constexpr std::array kRoles{"original", "modified"};

std::string opening(const Documents& documents, std::span<const query::Change> changes) {
  std::string caveats;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    if (const std::string unread = unread_remark(*documents[i]); !unread.empty())
      caveats += fmt::format("Not read in the {}: {}\n", kRoles[i], render::inert(unread));
    if (!changes.empty() && used_ocr(*documents[i]))
      caveats += fmt::format("The {} was read by OCR, so a small change may be a misreading.\n", kRoles[i]);
  }
  const std::string sizes =
      fmt::format("original: {}; modified: {}", size_of(*documents[0]), size_of(*documents[1]));
  if (changes.empty())
    return fmt::format("No changes in the text{} ({}).\n{}", caveats.empty() ? "" : " that was read", sizes,
                       caveats);
  return fmt::format("{} ({}). Places are original → modified.\n{}", query::tally(changes), sizes, caveats);
}

}  // namespace

std::string compare_sources(const CompareRequest& request, const Context& context) {
  const std::array sources{context.gate.open(request.original, context.control.stop),
                           context.gate.open(request.modified, context.control.stop)};
  engine::ReadOptions options = request.options;
  const bool bounded = request.max_tokens > 0;
  options.hash = bounded || !request.cursor.empty();
  engine::Control control = context.control;
  if (!bounded) control.deadline.reset();
  Documents documents;
  context.engine.for_each(sources.size(), [&](std::size_t i) {
    try {
      documents[i] = context.engine.read(sources[i], options, control);
    } catch (const Error& error) {
      fail(error.fault(), "the {} ({}): {}", kRoles[i], sources[i].name, error.what());
    }
  });

  const query::Comparison comparison = query::compare(*documents[0], *documents[1]);
  const std::vector<query::ReportLine> lines = query::change_report(
      comparison.changes,
      bounded ? std::max(request.max_tokens / kShareOfText, kShortestText) : std::string::npos);
  // Pages that are read later make another report, in which the old place means nothing.
  const std::string digest =
      input::sha256(fmt::format("{} {} {}", documents[0]->sha256, documents[1]->sha256, lines.size()));
  const std::size_t first = resume_at(request.cursor, digest,
                                      "One of the documents, or how much of it has been read,", lines.size());

  const std::string start = first == 0 ? opening(documents, comparison.changes) : "";
  const std::size_t left = lines.size() - first;
  const auto reply = [&](std::size_t count) {
    std::string text = start + query::write(std::span(lines).subspan(first, count));
    if (count < left)
      text += fmt::format("\n{} more. {}\n", counted(left - count, "line"),
                          invitation(Cursor{digest, {static_cast<int>(first + count)}}.text()));
    return text;
  };
  return reply(bounded ? query::count_within(left, request.max_tokens, reply) : left);
}

Tool compare_documents_tool() {
  return {.name = "compare_documents",
          .description =
              "List what changed between two versions of a document, in any formats: a summary by section, "
              "then word edits, additions, removals, moves and table cells, each cited in both. Reflow and "
              "page numbers are not changes.",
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
