#include "cli/verify_command.h"

#include <memory>

#include "cli/reading_options.h"
#include "tools/native/verify.h"

namespace bifolio::cli {

void add_verify_command(CLI::App& app, Session& session) {
  struct Arguments {
    std::string quote, source;
    engine::ReadOptions options;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("verify", "Check a quotation; the exit status is 0 only if it is exact");
  command.add_option("quote", arguments->quote, "The words that the document should say")->required();
  command.add_option("source", arguments->source, "A path, - for stdin, a URL, a data URI or base64")
      ->required();
  add_reading_options(command, arguments->options);
  session.add_common_options(command);
  session.on(command, [arguments, &session] {
    const tools::Context context = session.context();
    const tools::Verdict verdict = tools::verify(context.resolver.open(arguments->source), arguments->quote,
                                                 arguments->options, context);
    session.print(verdict.text);
    return verdict.exact ? 0 : kFailure;
  });
}

}  // namespace bifolio::cli
