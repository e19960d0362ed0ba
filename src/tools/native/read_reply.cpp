#include "tools/native/read_reply.h"

#include <algorithm>
#include <ranges>

#include "engine/page_window.h"
#include "query/sentences.h"
#include "query/tokens.h"
#include "render/json.h"
#include "render/remarks.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"

namespace bifolio::tools {
namespace {

using query::Format;
using query::Position;

constexpr std::size_t kLeadShare = 5;  // The outline that leads a first reply takes at most a fifth of it.
constexpr std::size_t kTitleBytes = 160;

std::string cursor_at(const Document& document, const Position& at, const ReplyPlan& plan) {
  return Cursor{document.sha256, {at.page, at.block, at.row, at.byte}, plan.cursor_arguments}.text();
}

// Adds what Bifolio has to say, in a way that leaves the format readable by its usual parser.
Reply with_remarks(std::string text, Format format, std::vector<std::string> remarks,
                   const std::string& cursor) {
  if (format == Format::json || format == Format::chunks) {
    Json more = Json::object();
    if (!remarks.empty()) more["remarks"] = remarks;
    if (!cursor.empty()) more["next_cursor"] = cursor;
    if (more.empty()) return {std::move(text)};
    if (format == Format::chunks) return {text + compact(more) + '\n'};
    text.resize(text.rfind('}'));
    return {fmt::format("{},\n{}\n", text, compact(more).substr(1))};
  }
  if (!cursor.empty()) remarks.back() += ' ' + invitation(cursor);
  Reply reply{std::move(text)};
  if (format == Format::csv) {
    for (const std::string& remark : remarks) reply.remark += remark + '\n';
    return reply;
  }
  if (!remarks.empty() && !reply.text.empty()) reply.text += '\n';
  for (const std::string& remark : remarks) reply.text += render::comment(remark) + '\n';
  return reply;
}

// All that counts against the budget.
std::string whole_text(Reply reply) { return std::move(reply.text) + reply.remark; }

std::string size_line(const Document& document, const ReplyPlan& plan) {
  double tokens = 0;
  std::size_t scans = document.page_count - document.pages.size(), pending = 0, incomplete = 0;
  for (const Page& page : document.pages) {
    tokens += engine::tokens_of(page);
    pending += has_notice(page, Notice::Kind::pending);
    scans += page.awaits_ocr;
    incomplete += !is_complete(page) && !(page.awaits_ocr && plan.uses_ocr);
  }
  std::string line = fmt::format("{}, {}", document.format, size_of(document));
  if (2 * (scans + pending) < document.page_count)
    line += fmt::format(", about {:.0f}k tokens", std::ceil(tokens / 1000));
  if (scans > 0 && plan.uses_ocr) line += fmt::format(", {} of them to be read by OCR when reached", scans);
  if (incomplete > 0) line += fmt::format(", {} of them not read in full", incomplete);
  return document.title.empty()
             ? line
             : fmt::format("\"{}\": {}", query::opening_of(document.title, kTitleBytes), line);
}

// The size, and as many levels of the outline as fit.
std::string lead_of(const Document& document, const ReplyPlan& plan) {
  std::vector<query::OutlineEntry> entries = query::outline_of(document);
  const std::size_t all = entries.size(), room = plan.max_tokens / kLeadShare;
  const auto lead = [&](std::size_t count) {
    std::string text =
        render::comment(fmt::format(
            "{}. This reply is its start: use search_documents, or read an anchor with `at`.{}",
            size_line(document, plan), count < all ? " at=\"outline\" has the whole outline." : "")) +
        '\n';
    std::string outline;
    for (const query::OutlineEntry& entry : std::span(entries).first(count))
      outline += fmt::format("\n{:{}}{} {}", "", entry.depth - 1, entry.anchor, entry.title);
    return text + (count > 0 ? render::long_comment("outline" + outline) + "\n\n" : "\n");
  };
  const auto most = [&] {
    return query::most_that_fit(
        entries.size(), [&](std::size_t count) { return query::estimate_tokens(lead(count)) <= room; });
  };
  while (most() < entries.size()) {
    const int deepest = std::ranges::max(entries, {}, &query::OutlineEntry::depth).depth;
    const auto is_deepest = [&](const query::OutlineEntry& entry) { return entry.depth == deepest; };
    if (entries.size() - std::ranges::count_if(entries, is_deepest) < 3) break;  // A title is no outline.
    std::erase_if(entries, is_deepest);
  }
  const std::string text = lead(most());
  return query::estimate_tokens(text) <= 2 * room ? text : "";
}

Reply portion_content(const Document& document, std::span<const query::Piece> pieces,
                      const std::optional<Position>& next, const ReplyPlan& plan) {
  const Format format = plan.output.format;
  std::string text = query::write(document, pieces, plan.output);
  std::vector<std::string> remarks;
  if (!query::holds_notices(format))
    for (const Notice& notice : query::notices_of(document, pieces))
      remarks.push_back(render::remark_of(notice));
  if (text.empty() && !next)
    remarks.push_back(plan.from ? "There is no more." : query::nothing_found(format).message);
  if (!next) return with_remarks(std::move(text), format, std::move(remarks), "");
  const Page* page = find_page(document, next->page);
  const bool is_pending = page && has_notice(*page, Notice::Kind::pending);
  remarks.push_back(fmt::format("{} p{} of {}.",
                                is_pending                            ? "Time ran out before"
                                : next->block == Position::kPageStart ? "Cut before"
                                                                      : "Cut within",
                                next->page, document.page_count));
  return with_remarks(std::move(text), format, std::move(remarks), cursor_at(document, *next, plan));
}

}  // namespace

ReadReply portion_reply(const Document& document, const query::Selection& selection, int next_page,
                        const ReplyPlan& plan) {
  std::string lead;
  const query::Piece* last = selection.empty() ? nullptr : &selection.back();
  const auto write = [&](std::span<const query::Piece> pieces) {
    const query::Piece& end = pieces.back();
    const bool is_all = next_page == 0 && end.page == last->page && end.block == last->block &&
                        end.rows.end == last->rows.end && end.bytes.end == last->bytes.end;
    // The cursor is not known yet, so room is left for a long one.
    const auto next = is_all ? std::nullopt : std::optional(Position{end.page->number, 999, 99'999, 99'999});
    return lead + whole_text(portion_content(document, pieces, next, plan));
  };
  const query::Budget budget{plan.max_tokens, write, plan.output.format != Format::json};
  query::Portion portion = query::take(selection, plan.from, budget);
  if ((portion.next || next_page > 0) && plan.overview && plan.output.format == Format::markdown) {
    lead = lead_of(*plan.overview, plan);
    portion = query::take(selection, plan.from, budget);
  }
  const bool is_cut = portion.next.has_value();
  if (!is_cut && next_page > 0) portion.next = Position{next_page};
  Reply content = portion_content(document, portion.pieces, portion.next, plan);
  content.text.insert(0, lead);
  return {std::move(content), portion.next ? portion.next->page : last ? last->page->number : 0, is_cut};
}

Reply outline_reply(const Document& document, const ReplyPlan& plan) {
  const std::vector<query::OutlineEntry> entries = query::outline_of(document);
  const std::size_t first = std::min<std::size_t>(plan.from ? plan.from->row : 0, entries.size()),
                    left = entries.size() - first;
  std::string about = size_line(document, plan) + '.';
  if (const std::string unread = unread_remark(document, plan.uses_ocr); !unread.empty())
    about += " Headings may be missing from " + unread;
  else if (entries.empty())
    about += " It has no headings, bookmarks or tables.";
  const auto reply = [&](std::size_t count) {
    const std::string cursor =
        count < left ? cursor_at(document, {.row = static_cast<int>(first + count)}, plan) : "";
    return with_remarks(query::write(std::span(entries).subspan(first, count), plan.output),
                        plan.output.format, {about}, cursor);
  };
  return reply(query::count_within(left, plan.max_tokens,
                                   [&](std::size_t count) { return whole_text(reply(count)); }));
}

}  // namespace bifolio::tools
