#include "cli/doctor_command.h"

#include "tools/doctor.h"

namespace bifolio::cli {

void add_doctor_command(CLI::App& app, Session& session) {
  session.on(*app.add_subcommand("doctor", "Check the installation, and say how to mend it"), [&session] {
    constexpr std::array kLabels{"ok", "note", "PROBLEM"};
    int status = 0;
    for (const tools::Finding& finding : tools::examine(session.settings())) {
      session.print(fmt::format("{:8} {:12} {}\n", kLabels.at(std::to_underlying(finding.status)),
                                finding.subject, finding.detail));
      if (finding.status == tools::Finding::Status::problem) status = kFailure;
    }
    return status;
  });
}

}  // namespace bifolio::cli
