#include "cli/view_command.h"

#include <memory>

#include <unistd.h>

#include "cli/output_file.h"
#include "cli/reading_options.h"
#include "tools/native/view.h"

namespace bifolio::cli {
namespace {

struct Arguments {
  std::string source, out;
  tools::ViewRequest request;
};

int run(const Arguments& arguments, Session& session) {
  if (arguments.out.empty() && isatty(STDOUT_FILENO))
    fail(ErrorCode::bad_argument, "a picture cannot go to the terminal; name a file with --out");
  const tools::Context context = session.context();
  const tools::View view = tools::view(context.resolver.open(arguments.source), arguments.request, context);
  if (arguments.out.empty()) {
    session.print(view.image.bytes);
  } else {
    write_output(arguments.out, view.image.bytes);
    session.print(view.caption + '\n');
  }
  return 0;
}

}  // namespace

void add_view_command(CLI::App& app, Session& session) {
  constexpr int kSmallest = 64, kLargest = 8192;
  const auto arguments = std::make_shared<Arguments>();
  tools::ViewRequest& request = arguments->request;
  CLI::App& command = *app.add_subcommand("view", "Draw a page or a block as a PNG");
  command.add_option("source", arguments->source, "A file, a URL or -")->required();
  command.add_option("--at", request.at, "A page (p3), or a block (p3.2) to crop to")->default_str("p1");
  command.add_flag("--boxes", request.boxes, "Outline each block, with its number and type");
  command.add_flag("--explain", request.reading.explain,
                   "As --boxes, with the rejected candidates, and a legend of the rules behind both");
  command.add_option("-o,--out", arguments->out, "The file to write (default: standard output)")
      ->type_name("FILE");
  command.add_option("--size", request.picture.long_side, "The longer side, in pixels")
      ->check(CLI::Range(kSmallest, kLargest))
      ->capture_default_str();
  add_reading_options(command, request.reading);
  session.add_common_options(command);
  session.on(command, [arguments, &session] { return run(*arguments, session); });
}

}  // namespace bifolio::cli
