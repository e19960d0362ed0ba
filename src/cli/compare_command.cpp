#include "cli/compare_command.h"

#include <memory>

#include "cli/reading_options.h"
#include "tools/native/compare.h"

namespace bifolio::cli {

void add_compare_command(CLI::App& app, Session& session) {
  const auto request = std::make_shared<tools::CompareRequest>();
  CLI::App& command = *app.add_subcommand("compare", "List what changed between two documents");
  command.add_option("original", request->original, "A path, - for stdin, a URL, a data URI or base64")
      ->required();
  command.add_option("modified", request->modified, "Likewise, in any format")->required();
  add_reading_options(command, request->options);
  session.add_common_options(command);
  session.on(command, [request, &session] {
    session.print(tools::compare_sources(*request, session.context()));
    return 0;
  });
}

}  // namespace bifolio::cli
