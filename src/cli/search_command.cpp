#include "cli/search_command.h"

#include <memory>

#include "cli/reading_options.h"
#include "tools/native/search.h"

namespace bifolio::cli {

void add_search_command(CLI::App& app, Session& session) {
  const auto request = std::make_shared<tools::SearchRequest>();
  CLI::App& command = *app.add_subcommand("search", "Find passages in files and folders");
  command.add_option("query", request->query, "Words, and \"quoted phrases\" that a hit must have")
      ->required();
  command
      .add_option("source", request->sources, "A path, a folder, - for stdin, a URL, a data URI or base64")
      ->required();
  command.add_option("-n,--limit", request->limit, "How many hits to show")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  add_reading_options(command, request->options);
  session.add_common_options(command);
  session.on(command, [request, &session] {
    session.print(tools::search_sources(*request, session.context()));
    return 0;
  });
}

}  // namespace bifolio::cli
