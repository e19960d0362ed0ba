#include "cli/models_command.h"

#include <memory>

#include "tools/models.h"
#include "tools/native/common.h"

namespace bifolio::cli {
namespace {

struct Arguments {
  std::vector<std::string> names, languages;
  std::string size = "mobile";
};

int pull(const Arguments& arguments, Session& session) {
  const ModelSize size = tools::model_size_named(arguments.size);
  const std::vector<std::string> names =
      arguments.names.empty() ? tools::models_needed(session.settings().ocr, size, arguments.languages)
                              : arguments.names;
  const engine::Control control{
      .progress = [&](const auto& progress) { session.progress_bar().show(progress); }};
  int status = 0;
  for (const std::string& name : names) {
    try {
      session.print(tools::pull_model(name, control) + '\n');
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unavailable) throw;
      session.complain(fmt::format("Error: {}", error.what()));
      status = kFailure;
    }
  }
  return status;
}

}  // namespace

void add_models_command(CLI::App& app, Session& session) {
  CLI::App& models = *app.add_subcommand("models", "List the OCR models, or fetch them for offline use");
  models.require_subcommand(1);
  session.on(*models.add_subcommand("list", "Show every model, and whether it is installed"), [&session] {
    session.print(tools::list_models());
    return 0;
  });

  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *models.add_subcommand("pull", "Download models, and print their folders");
  CLI::Option* names =
      command.add_option("names", arguments->names, "Default: the models that reading needs");
  command.add_option("--model", arguments->size, "The size of model to read with")
      ->check(CLI::IsMember(tools::kModelSizeNames))
      ->capture_default_str()
      ->excludes(names);
  command.add_option("--language", arguments->languages, "Add the models for these languages; auto adds all")
      ->delimiter(',')
      ->excludes(names);
  session.on(command, [arguments, &session] { return pull(*arguments, session); });
}

}  // namespace bifolio::cli
