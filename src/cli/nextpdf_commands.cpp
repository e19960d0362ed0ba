#include "cli/nextpdf_commands.h"

#include <memory>

#include "cli/output_file.h"
#include "model/version.h"
#include "tools/nextpdf/client.h"
#include "tools/nextpdf/listing.h"

namespace bifolio::cli {
namespace {

using namespace tools::nextpdf;
using tools::Json;

class Commands : public std::enable_shared_from_this<Commands> {
 public:
  Commands(Session& session, RemoteOptions& remote) : session_(session), remote_(remote) {}

  void add_to(CLI::App& app) {
    add_global_options(app);
    for (CLI::App* other : app.get_subcommands({})) other->excludes(app.get_option("--output"));
    CLI::App& extract = *app.add_subcommand("extract", "Cited text or tables, in NextPDF's format");
    extract.require_subcommand(1);

    CLI::App& text = add_command(extract, "text", "Text blocks with citations", text_query);
    add_format(text, {"json", "markdown", "plain"});
    add_number(text, "--page", "page_index", "Only this page, counted from 0");
    text.add_flag_callback(
        "--headings-only", [this] { arguments_["headings_only"] = true; }, "Only headings");

    CLI::App& tables = add_command(extract, "tables", "Tables with citations", tables_query);
    add_format(tables, {"json", "csv"});
    add_page_range(tables);

    CLI::App& ast = add_command(app, "ast", "The node tree, in NextPDF's format", ast_query);
    add_page_range(ast);
    add_number(ast, "--token-budget", "token_budget",
               "Keep the start of the tree that fits in this many tokens");

    add_command(app, "info", "Page count, hash and size, in NextPDF's format", info_query);

    session_.on(*app.add_subcommand("version", "Print the version"), [self = shared_from_this()] {
      self->write(fmt::format("bifolio {}", version()));
      return 0;
    });
  }

 private:
  void add_global_options(CLI::App& app) {
    constexpr const char* kGroup = "For extract, ast and info";
    remote_.add_to(app);
    app.add_option("-o,--output", output_, "Write to this file")->type_name("FILE")->group(kGroup);
    app.add_option("--log-level", log_level_,
                   "With error, what is missing from a result is not repeated on stderr")
        ->transform(CLI::IsMember({"debug", "info", "warning", "error"}, CLI::ignore_case))
        ->group(kGroup);
    app.add_flag("--strict", "Accepted, and does nothing")->group("");
  }

  CLI::App& add_command(CLI::App& parent, std::string name, std::string description,
                        Query (*query)(const Json&)) {
    CLI::App& command = *parent.add_subcommand(std::move(name), std::move(description));
    add_text(command, "pdf", "pdf_path", "A file, a URL or -")->required();
    add_text(command, "--password", "password", "Opens a locked file");
    session_.add_common_options(command);
    add_global_options(command);
    session_.on(command, [self = shared_from_this(), query] { return self->run(query(self->arguments_)); });
    return command;
  }

  CLI::Option* add_text(CLI::App& command, std::string option, const char* key, std::string help) {
    return command.add_option_function<std::string>(
        std::move(option), [this, key](const std::string& value) { arguments_[key] = value; },
        std::move(help));
  }

  void add_number(CLI::App& command, std::string option, const char* key, std::string help) {
    command
        .add_option_function<int>(
            std::move(option), [this, key](int value) { arguments_[key] = value; }, std::move(help))
        ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""));
  }

  void add_page_range(CLI::App& command) {
    add_number(command, "--page-start", "page_start", "The first page, counted from 0");
    add_number(command, "--page-end", "page_end", "The last page");
  }

  void add_format(CLI::App& command, const std::vector<std::string>& names) {
    command.add_option("--format", format_)
        ->transform(CLI::IsMember(names, CLI::ignore_case))
        ->capture_default_str();
  }

  std::string formatted(const Json& body) const {
    if (format_ == "plain") return plain_listing(body["blocks"]);
    if (format_ == "markdown") return citation_listing(body["blocks"]);
    if (format_ == "csv") return csv_listing(body["tables"]);
    return tools::indented(body.contains("blocks") ? body["blocks"] : body);
  }

  void warn_of(const Json& notices) {
    for (const Json& notice : notices) {
      const std::string pages =
          notice.contains("pages") ? "pages " + tools::compact(notice["pages"]) + ": " : "";
      session_.complain(fmt::format("Warning: {}{}", pages, notice["message"].get<std::string>()));
    }
  }

  void write(const std::string& text) {
    if (output_.empty()) return session_.print(text + '\n');
    write_output(output_, text);
    session_.complain("Written to " + output_);
  }

  // NextPDF exits with 1 for every failure after parsing, a bad page range included.
  int run(const Query& query) {
    try {
      const Answer answer = ask(query, remote_.remote(), session_.context());
      if (answer.failed()) {
        const Json wait = answer.body.value("retry_after", Json());
        fail(ErrorCode::network, "{} (HTTP {}{})", answer.body["message"].get<std::string>(), answer.status,
             wait.is_null() ? "" : fmt::format("; retry after {} s", wait.get<long>()));
      }
      if (answer.body.contains("notices") && log_level_ != "error") warn_of(answer.body["notices"]);
      write(formatted(answer.body));
      return 0;
    } catch (const std::exception& exception) {
      session_.complain(fmt::format("Error: {}", as_error(exception).what()));
      return kFailure;
    }
  }

  Session& session_;
  RemoteOptions& remote_;
  Json arguments_ = Json::object();
  std::string format_ = "json", output_, log_level_;
};

}  // namespace

void add_nextpdf_commands(CLI::App& app, Session& session, RemoteOptions& remote) {
  std::make_shared<Commands>(session, remote)->add_to(app);
}

}  // namespace bifolio::cli
