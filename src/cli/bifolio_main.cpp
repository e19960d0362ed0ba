#include <csignal>

#include "cli/compare_command.h"
#include "cli/doctor_command.h"
#include "cli/models_command.h"
#include "cli/nextpdf_commands.h"
#include "cli/read_command.h"
#include "cli/search_command.h"
#include "cli/serve_command.h"
#include "cli/session.h"
#include "cli/verify_command.h"
#include "cli/view_command.h"
#include "model/version.h"

int main(int argc, char** argv) {
  using namespace bifolio;
  using namespace bifolio::cli;
  std::signal(SIGPIPE, SIG_IGN);

  Session session;
  RemoteOptions remote;
  CLI::App app("Reads PDFs, scans, photos and Office files as structured text that cites its pages.",
               "bifolio");
  app.set_version_flag("--version", fmt::format("bifolio {}", version()));
  app.require_subcommand(1);
  add_read_command(app, session);
  add_search_command(app, session);
  add_verify_command(app, session);
  add_compare_command(app, session);
  add_view_command(app, session);
  add_serve_command(app, session, remote);
  add_models_command(app, session);
  add_doctor_command(app, session);
  add_nextpdf_commands(app, session, remote);

  try {
    app.parse(argc, argv);
    return session.command();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    session.complain(fmt::format("Error: {}", error.what()));
    return error.code() == ErrorCode::bad_argument ? kUsageError : kFailure;
  }
}
