// A PDF is first surveyed without OCR, which is quick and is kept in the cache. Most replies come from that
// alone. One that touches a scanned page is read again through a window of pages.
#include "tools/native/read_document.h"

#include <algorithm>
#include <limits>

#include "model/language.h"
#include "query/tokens.h"
#include "render/remarks.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"
#include "tools/native/page_window.h"
#include "tools/native/read.h"
#include "tools/native/read_reply.h"

namespace bifolio::tools {
namespace {

using Kind = query::Anchor::Kind;
using engine::OcrMode;

constexpr double kFullEnough = 0.8;     // Of a reply; the rest is not worth another round of OCR.
constexpr double kDensePage = 2'000;    // Tokens; the guess for a scan until some have been read.
constexpr std::size_t kFirstScans = 4;  // After these a round at most doubles them, however empty they were.
constexpr std::size_t kCursorNumbers = 4;
constexpr std::size_t kUnbounded = std::numeric_limits<int>::max();

class PagedRead {
 public:
  PagedRead(const Json& arguments, const Context& context)
      : context_(context), source_(open(text_argument(arguments, "source"), context)) {
    if (arguments.contains("cursor"))
      cursor_ = Cursor::parse(text_argument(arguments, "cursor"), kCursorNumbers);
    // A cursor remembers what its place depends on, so that it is enough by itself.
    plan_.cursor_arguments = cursor_ ? cursor_->arguments : Json::object();
    for (const char* name : {"at", "ocr", "language", "format"})
      if (arguments.contains(name) && (!cursor_ || name == std::string_view("format")))
        plan_.cursor_arguments[name] = arguments[name];
    const auto setting = [&](const char* name) { return text_argument(plan_.cursor_arguments, name); };

    anchor_ = query::parse_anchor(setting("at"));
    options_ = {.pages = query::pages_for(anchor_),
                .ocr = ocr_mode_named(setting("ocr")),
                .recognition = {.language = canonical_language(setting("language"))},
                .password = std::string(text_argument(arguments, "password")),
                .hash = true};
    plan_.output = {.format = query::format_named(setting("format").empty() ? "markdown" : setting("format")),
                    .source = source_.name};
    plan_.max_tokens = arguments["max_tokens"] == 0 ? kUnbounded : arguments["max_tokens"].get<std::size_t>();
    if (cursor_) plan_.from = {cursor_->place[0], cursor_->place[1], cursor_->place[2], cursor_->place[3]};
  }

  Reply run() {
    if (plan_.max_tokens != kUnbounded || cursor_) return within_budget();
    Context unhurried = context_;
    unhurried.control.deadline.reset();
    Rendition whole =
        read_whole(source_, {anchor_.text, plan_.output.format, plan_.output.tables, options_}, unhurried);
    Reply reply{std::move(whole.text)};
    if (query::holds_notices(plan_.output.format)) return reply;
    for (const Notice& notice : whole.notices) reply.remark += render::remark_of(notice) + '\n';
    return reply;
  }

 private:
  Reply within_budget() {
    const bool may_be_slow = options_.ocr != OcrMode::off && !source_.is_office();
    if (!may_be_slow) return reply_from(*read(options_.pages, options_.ocr)).content;
    if (source_.kind == input::Kind::pdf) survey_ = read(options_.pages, OcrMode::off);
    if (std::optional<Reply> reply =
            survey_ && options_.ocr == OcrMode::automatic ? reply_from_survey() : std::nullopt)
      return *reply;
    if (anchor_.kind == Kind::name || anchor_.kind == Kind::outline)
      return reply_from(*read({}, options_.ocr)).content;
    return reply_through_window();
  }

  static input::Source open(std::string_view source, const Context& context) {
    if (context.resolver.is_folder(source))
      fail(ErrorCode::bad_argument, "The source is a folder. Use search_documents on it, or name a file.");
    return context.resolver.open(source, context.control.stop);
  }

  std::shared_ptr<const Document> read(PageSet pages, OcrMode ocr) const {
    engine::ReadOptions options = options_;
    options.pages = std::move(pages);
    options.ocr = ocr;
    auto document = context_.engine.read(source_, options, context_.control);
    if (cursor_) cursor_->require(document->sha256, "The file");
    return document;
  }

  bool is_first_read() const { return !cursor_ && anchor_.text.empty(); }

  ReadReply reply_from(const Document& document) {
    if (anchor_.kind == Kind::outline) return {outline_reply(document, plan_)};
    try {
      anchor_ = query::resolve(anchor_, document);
    } catch (const Error& error) {
      const std::string unread = unread_remark(document);
      fail(error.code(), "{}{}", error.what(), unread.empty() ? "" : " It may be in " + unread);
    }
    plan_.overview = is_first_read() ? &document : nullptr;
    return portion_reply(document, query::select(document, anchor_, plan_.output.format), 0, plan_);
  }

  std::optional<Reply> reply_from_survey() {
    const std::size_t scans = std::ranges::count_if(survey_->pages, is_unsurveyed);
    if (scans == 0) return reply_from(*survey_).content;
    // A few pictures with text hide no headings.
    const auto has_text = [](const Page& page) {
      return std::ranges::any_of(page.blocks, [](const Block& block) { return !block.text.empty(); });
    };
    if (anchor_.kind == Kind::outline) {
      if (std::ranges::all_of(survey_->pages,
                              [&](const Page& page) { return !is_unsurveyed(page) || has_text(page); }))
        return reply_from(*survey_).content;
      return {};
    }
    try {
      const ReadReply reply = reply_from(*survey_);
      const auto is_touched = [&](const Page& page) {
        return page.number >= first_page() && page.number <= reply.last_page && is_unsurveyed(page);
      };
      const Page* first = find_page(*survey_, first_page());
      if (std::ranges::none_of(survey_->pages, is_touched) && !(first && is_unsurveyed(*first)))
        return reply.content;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): what was asked for may be on a scanned page.
    }
    return {};
  }

  int first_page() const {
    if (plan_.from) return plan_.from->page;
    return anchor_.pages.empty() ? 1 : std::ranges::min(anchor_.pages, {}, &PageRange::first).first;
  }

  // A section or a table is known only from its start. Otherwise the window reaches back by one page, which
  // the last reply read, for the header of a table that goes on.
  std::vector<int> pages_in_reach(int page_count) const {
    query::require_pages(anchor_, page_count);
    if (anchor_.kind == Kind::section || anchor_.kind == Kind::table)
      return page_numbers({{.first = anchor_.pages[0].first}}, page_count);
    std::vector<int> pages = page_numbers(anchor_.pages, page_count);
    std::erase_if(pages, [&](int number) { return number + 1 < first_page(); });
    return pages;
  }

  Reply reply_through_window() {
    // An image's page count comes with its first page that is needed anyway.
    const auto outset = survey_ ? survey_ : read({{first_page(), first_page()}}, options_.ocr);
    const std::vector<int> pages = pages_in_reach(outset->page_count);
    if (pages.empty()) fail(ErrorCode::bad_argument, "The cursor points past the end of the document.");
    const bool is_open_ended = anchor_.kind == Kind::section || anchor_.kind == Kind::table;
    PageWindow window(pages, options_.ocr == OcrMode::force ? nullptr : survey_.get());
    while (window.next_page() > 0 && window.next_page() < first_page()) window.grow(0, 0, 1);
    const std::size_t passed = window.size();
    plan_.overview = is_first_read() ? outset.get() : nullptr;

    double used = 0;
    while (true) {
      const double per_scan = window.size() > passed ? used / (window.size() - passed) : kDensePage;
      window.grow(kFullEnough * plan_.max_tokens - used, per_scan,
                  is_open_ended ? 1 + window.scans() / 2 : std::max(kFirstScans, window.scans()));
      const auto document = read(window.pages(), options_.ocr);
      const query::Selection selection = query::select(*document, anchor_, plan_.output.format);
      const bool has_ended = is_open_ended && query::ends_within(*document, anchor_);
      const ReadReply reply = portion_reply(*document, selection, has_ended ? 0 : window.next_page(), plan_);
      used = query::estimate_tokens(reply.content.text);

      if (reply.is_cut || has_ended || window.next_page() == 0 || context_.control.is_late() ||
          used >= kFullEnough * plan_.max_tokens)
        return reply.content;
    }
  }

  const Context& context_;
  input::Source source_;
  std::optional<Cursor> cursor_;
  query::Anchor anchor_;
  engine::ReadOptions options_;
  ReplyPlan plan_;
  std::shared_ptr<const Document> survey_;
};

}  // namespace

Tool read_document_tool() {
  return {
      .name = "read_document",
      .description =
          "Read a PDF, scan, photo, Word, Excel, PowerPoint or text file as Markdown with its headings and "
          "tables; OCR is automatic. <!-- p31 --> marks each page for citing. A long document starts with "
          "its outline and ends with a cursor: rather than page through it, use search_documents and then "
          "`at`.",
      .parameters =
          {source_parameter("source", "Path, URL, data URI or base64."),
           {.name = "at",
            .description = "Any anchor from a reply, or: p31, p2-5 (pages or slides, from 1), p31.2 (a "
                           "block), s31.2 (its section), t31.2 (its whole table), a heading's title or "
                           "\"section 5.2\", \"table 3\", Sheet1!A1:G12, outline."},
           {.name = "format",
            .description = "Default markdown. csv gives only tables, joined across pages; json adds boxes.",
            .choices = {query::kFormatNames.begin(), query::kFormatNames.end()}},
           max_tokens_parameter(),
           cursor_parameter(),
           {.name = "ocr",
            .description = "Default auto; force if the text is garbled.",
            .choices = kOcrModeNames},
           {.name = "language",
            .description = "For OCR of scripts beyond Latin, Chinese and Japanese: ko, ru, ar, th…"},
           password_parameter()},
      .run = [](const Json& arguments, const Context& context) {
        return PagedRead(arguments, context).run();
      }};
}

}  // namespace bifolio::tools
