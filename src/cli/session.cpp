#include "cli/session.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace bifolio::cli {

void Session::on(CLI::App& subcommand, std::function<int()> run) {
  subcommand.callback([this, run = std::move(run)] { command = run; });
}

void Session::add_common_options(CLI::App& subcommand) {
  constexpr int kMostJobs = 1024;
  subcommand.add_option("-j,--jobs", jobs_, "Cores to use (default: all)")->check(CLI::Range(1, kMostJobs));
  subcommand.add_flag("--no-cache", no_cache_, "Neither use nor keep cached results");
  subcommand
      .add_option("--allow-dir", allowed_folders_, "Read local files only below this folder; may be repeated")
      ->allow_extra_args(false)
      ->type_name("DIR");
}

engine::Settings Session::settings() const {
  engine::Settings settings = engine::settings_from_environment();
  if (jobs_ > 0) settings.jobs = settings.ocr.threads = jobs_;
  if (no_cache_) settings.memory_cache = settings.disk_cache = false;
  settings.files_are_restricted = !allowed_folders_.empty();
  return settings;
}

input::Policy Session::policy() const {
  return {.any_file = true,
          .allowed_folders = {allowed_folders_.begin(), allowed_folders_.end()},
          .any_address = true,
          .standard_input = true};
}

tools::Context Session::context() {
  if (!engine_) {
    engine::Settings chosen = settings();
    chosen.memory_cache = false;  // A command meets each document once.
    for (const std::string& notice : chosen.notices) complain(notice);
    resolver_.emplace(policy());
    engine_.emplace(std::move(chosen));
  }
  return {
      *engine_, *resolver_, {.progress = [this](const engine::Progress& now) { progress_bar_.show(now); }}};
}

void Session::print(std::string_view text) {
  progress_bar_.clear();
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  if (errno == EPIPE) std::_Exit(128 + SIGPIPE);  // A reader such as `head` has seen enough.
  fail(ErrorCode::io, "cannot write the output: {}", input::system_reason());
}

void Session::complain(std::string_view message) {
  progress_bar_.clear();
  std::string line(message);  // A file's name must not be able to steer the terminal.
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' && c != '\n'; }, '?');
  std::fputs((line + '\n').c_str(), stderr);
}

}  // namespace bifolio::cli
