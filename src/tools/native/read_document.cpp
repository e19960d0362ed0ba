#include "tools/native/read_document.h"

#include <algorithm>
#include <limits>

#include "engine/lazy_read.h"
#include "model/language.h"
#include "query/tokens.h"
#include "render/remarks.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"
#include "tools/native/read.h"
#include "tools/native/read_reply.h"

namespace bifolio::tools {
namespace {

using Kind = query::Anchor::Kind;

constexpr std::size_t kCursorNumbers = 4;
constexpr std::size_t kUnbounded = std::numeric_limits<int>::max();

class PagedRead : engine::Consumer {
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
    plan_.uses_ocr = options_.ocr != engine::OcrMode::off;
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
  static input::Source open(std::string_view source, const Context& context) {
    if (context.resolver.is_folder(source))
      fail(ErrorCode::bad_argument, "The source is a folder. Use search_documents on it, or name a file.");
    return context.resolver.open(source, context.control.stop);
  }

  Reply within_budget() {
    if (cursor_) cursor_->require(context_.engine.digest(source_), "The file");
    engine::read_lazily(context_.engine, source_, options_, context_.control, *this);
    return std::move(reply_);
  }

  bool is_open_ended() const { return anchor_.kind == Kind::section || anchor_.kind == Kind::table; }

  int first_page() const {
    if (plan_.from) return plan_.from->page;
    return anchor_.pages.empty() ? 1 : std::ranges::min(anchor_.pages, {}, &PageRange::first).first;
  }

  engine::Demand demand() const override {
    using Extent = engine::Demand::Extent;
    const Extent extent = anchor_.kind == Kind::outline ? Extent::headings
                          : anchor_.kind == Kind::name  ? Extent::anywhere
                          : is_open_ended()             ? Extent::open_ended
                                                        : Extent::pages;
    return {extent, anchor_.pages, first_page(), static_cast<double>(plan_.max_tokens)};
  }

  engine::ReplyFill fill(const Document& document, const Document& overview, int next_page) override {
    if (anchor_.kind == Kind::outline) {
      reply_ = outline_reply(document, plan_);
      return {.is_final = true};
    }
    if (plan_.from && plan_.from->page > document.page_count)
      fail(ErrorCode::bad_argument, "The cursor points past the end of the document.");
    resolve_anchor(document);
    const query::Selection selection = query::select(document, anchor_, plan_.output.format);
    const bool has_ended = next_page > 0 && is_open_ended() && query::ends_within(document, anchor_);
    plan_.overview = !cursor_ && anchor_.text.empty() ? &overview : nullptr;
    ReadReply portion = portion_reply(document, selection, has_ended ? 0 : next_page, plan_);
    reply_ = std::move(portion.content);
    return {static_cast<double>(query::estimate_tokens(reply_.text)), portion.last_page,
            portion.is_cut || has_ended};
  }

  void resolve_anchor(const Document& document) {
    try {
      anchor_ = query::resolve(anchor_, document);
    } catch (const Error& error) {
      const std::string unread = unread_remark(document);
      fail(error.code(), "{}{}", error.what(), unread.empty() ? "" : " It may be in " + unread);
    }
  }

  const Context& context_;
  input::Source source_;
  std::optional<Cursor> cursor_;
  query::Anchor anchor_;
  engine::ReadOptions options_;
  ReplyPlan plan_;
  Reply reply_;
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
