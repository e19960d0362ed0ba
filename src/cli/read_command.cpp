#include "cli/read_command.h"

#include <map>
#include <mutex>

#include "cli/batch.h"
#include "cli/journal.h"
#include "cli/reading_options.h"
#include "model/version.h"
#include "query/anchor.h"
#include "render/remarks.h"
#include "tools/native/read.h"

namespace bifolio::cli {
namespace {

struct Arguments {
  std::vector<std::string> sources;
  std::string at, out;
  std::string format, tables = "auto";
  engine::ReadOptions options;
};

query::Format format_of(const Arguments& arguments) {
  const bool explain = arguments.options.explain;
  if (arguments.format.empty()) return explain ? query::Format::json : query::Format::markdown;
  if (explain && arguments.format != "json")
    fail(ErrorCode::bad_argument, "--explain writes JSON, so it cannot go with --format {}",
         arguments.format);
  return query::format_named(arguments.format);
}

tools::ReadRequest request_of(const Arguments& arguments) {
  query::parse_anchor(arguments.at);  // A malformed one is a usage error, not a failure of each file.
  return {.at = arguments.at,
          .format = format_of(arguments),
          .tables = tools::table_style_named(arguments.tables),
          .options = arguments.options};
}

// Reads all sources at once, and reports on them in the order given.
class BatchRead {
 public:
  BatchRead(const Arguments& arguments, Session& session)
      : arguments_(arguments),
        session_(session),
        context_(session.context()),
        request_(request_of(arguments)),
        items_(plan_batch(arguments.sources, arguments.out, query::extension_of(request_.format),
                          context_.resolver)) {
    if (items_.empty()) fail(ErrorCode::not_found, "there are no files to read");
    if (items_.size() > 1) context_.control.progress = nullptr;  // The bar counts files instead.
    if (arguments.out.empty()) return;
    make_folder(arguments.out);
    if (context_.engine.settings().disk_cache) journal_.emplace(arguments.out);
  }

  int run() {
    context_.engine.for_each(items_.size(), [this](std::size_t i) { report(i, read(items_[i])); });
    if (items_.size() > 1 && !arguments_.out.empty())
      session_.complain(fmt::format("{} read, {} up to date, {} failed{}",
                                    items_.size() - current_ - failed_.size(), current_, failed_.size(),
                                    failed_.empty() ? "" : ":"));
    else if (items_.size() > 1 && !failed_.empty())
      session_.complain(fmt::format("{} of {} files failed:", failed_.size(), items_.size()));
    if (items_.size() > 1)
      for (const std::string& label : failed_) session_.complain("  " + label);
    return failed_.empty() ? 0 : kFailure;
  }

 private:
  struct Result {
    std::string text;
    std::vector<std::string> complaints;
    bool failed = false;
    bool current = false;  // An earlier run's result still stands.
  };

  static void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) fail(ErrorCode::io, "cannot create {}: {}", folder.string(), error.message());
  }

  std::string recipe_for(const input::Source& source) const {
    const Arguments& a = arguments_;
    return fmt::format("{} {} {} {} {} {} {} {} {}", version(), context_.engine.digest(source), a.at,
                       a.options.explain ? "explained" : query::extension_of(request_.format), a.tables,
                       std::to_underlying(a.options.ocr), std::to_underlying(a.options.recognition.model),
                       a.options.recognition.language, engine::fingerprint(context_.engine.settings()));
  }

  Result read(const BatchItem& item) const {
    try {
      if (!item.problem.empty()) fail(ErrorCode::unsupported, "{}", item.problem);
      const input::Source source = context_.resolver.open(item.source);
      const std::string recipe = journal_ ? recipe_for(source) : "";
      if (journal_ && journal_->has(recipe, item.target)) return {.current = true};
      Result result = result_of(tools::read_whole(source, request_, context_), item);
      if (item.target.empty()) return result;
      make_folder(item.target.parent_path());
      input::write_atomically(item.target, std::exchange(result.text, {}));
      if (journal_ && !result.failed) journal_->add(recipe, item.target);
      return result;
    } catch (const std::exception& exception) {
      const std::string why = as_error(exception).what();
      return {.complaints = {why.contains(item.label) ? "Error: " + why
                                                      : fmt::format("Error: {}: {}", item.label, why)},
              .failed = true};
    }
  }

  Result result_of(tools::Rendition rendition, const BatchItem& item) const {
    Result result{std::move(rendition.text)};
    for (const auto& [kind, message] : rendition.notices) {
      const bool lost = kind == Notice::Kind::failed ||
                        (kind == Notice::Kind::unread && request_.options.ocr != engine::OcrMode::off);
      result.failed |= lost;
      if (lost || !query::holds_notices(request_.format))
        result.complaints.push_back(fmt::format("{}: {}: {}", lost ? "Error" : "Note", item.label, message));
    }
    return result;
  }

  void report(std::size_t index, Result finished) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(index, std::move(finished));
    for (; waiting_.contains(reported_); ++reported_) {
      const Result result = std::move(waiting_.extract(reported_).mapped());
      if (items_.size() > 1 && !result.text.empty()) session_.print(separator(items_[reported_].label));
      if (!result.text.empty()) session_.print(result.text);
      for (const std::string& complaint : result.complaints) session_.complain(complaint);
      if (result.failed) failed_.push_back(items_[reported_].label);
      current_ += result.current;
    }
    if (items_.size() > 1)
      session_.progress_bar().show({double(reported_ + waiting_.size()), double(items_.size()), "files"});
  }

  // JSON and chunks name their source themselves.
  std::string separator(const std::string& label) const {
    using enum query::Format;
    if (request_.format == json || request_.format == chunks) return "";
    const std::string gap = reported_ > 0 ? "\n" : "";
    if (request_.format == text || request_.format == csv) return fmt::format("{}==> {} <==\n", gap, label);
    return gap + render::comment("file: " + label) + "\n\n";
  }

  const Arguments& arguments_;
  Session& session_;
  tools::Context context_;
  tools::ReadRequest request_;
  std::vector<BatchItem> items_;
  std::optional<Journal> journal_;

  std::mutex mutex_;
  std::map<std::size_t, Result> waiting_;
  std::size_t reported_ = 0, current_ = 0;
  std::vector<std::string> failed_;
};

}  // namespace

void add_read_command(CLI::App& app, Session& session) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& read = *app.add_subcommand("read", "Print the content of documents");
  const auto add_choice = [&](const char* name, std::string& value, const char* help, const auto& choices) {
    return read.add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
  };
  read.add_option("source", arguments->sources, "A path, a folder, - for stdin, a URL, a data URI or base64")
      ->required();
  read.add_option("--at", arguments->at,
                  "Only this part: p3, p2-5, p31.2, a section, a table, Sheet1!A1:G12, outline");
  add_choice("-f,--format", arguments->format, "What to write",
             std::vector<std::string>(query::kFormatNames.begin(), query::kFormatNames.end()))
      ->default_str("markdown");
  add_choice("--tables", arguments->tables, "Tables in Markdown; auto is HTML only when a cell spans",
             tools::kTableStyleNames);
  read.add_flag("--explain", arguments->options.explain,
                "JSON with the rules behind each block, and the candidates that were rejected");
  add_reading_options(read, arguments->options);
  read.add_option("--out", arguments->out,
                  "Write each result to DIR/<file name>.md, skipping those up to date")
      ->type_name("DIR");
  session.add_common_options(read);
  session.on(read, [arguments, &session] { return BatchRead(*arguments, session).run(); });
}

}  // namespace bifolio::cli
