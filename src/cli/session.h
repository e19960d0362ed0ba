// What all commands share. To add one, write `void add_x_command(CLI::App&, Session&)` in x_command.cpp,
// declare it in x_command.h, and call it from bifolio_main.cpp.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <CLI/CLI.hpp>

#include "cli/progress_bar.h"
#include "tools/tool.h"

namespace bifolio::cli {

constexpr int kFailure = 1;
constexpr int kUsageError = 2;

class Session {
 public:
  // The command to run once all arguments are parsed. It returns the exit status, or fails by throwing.
  std::function<int()> command;

  // Makes `run` the command when the user names this subcommand.
  void on(CLI::App& subcommand, std::function<int()> run);

  // Adds --jobs, --no-cache and --allow-dir.
  void add_common_options(CLI::App& subcommand);

  // The environment's settings with those options applied, for a command that makes its own Engine.
  engine::Settings settings() const;
  input::Policy policy() const;

  // An Engine and a SourceResolver for one command, started on first use, with progress shown on a terminal.
  tools::Context context();

  ProgressBar& progress_bar() { return progress_bar_; }

  // Each clears the progress bar first. `print` fails when standard output cannot be written.
  void print(std::string_view text);
  void complain(std::string_view message);

 private:
  int jobs_ = 0;
  bool no_cache_ = false;
  std::vector<std::string> allowed_folders_;
  ProgressBar progress_bar_;
  std::optional<input::SourceResolver> resolver_;
  std::optional<engine::Engine> engine_;
};

}  // namespace bifolio::cli
