#include "cli/reading_options.h"

#include "model/language.h"
#include "tools/native/common.h"

namespace bifolio::cli {

void add_reading_options(CLI::App& command, engine::ReadOptions& options) {
  const auto add = [&](const char* name, const char* help, const char* fallback,
                       const std::function<void(const std::string&)>& set) {
    return command.add_option_function(name, set, help)->default_str(fallback);
  };
  add("--ocr", "auto reads by OCR only what has no good text", "auto", [&](const std::string& name) {
    options.ocr = tools::ocr_mode_named(name);
  })->check(CLI::IsMember(tools::kOcrModeNames));
  add("--model", "mobile is fast; server uses larger models", "mobile", [&](const std::string& name) {
    options.recognition.model = tools::model_size_named(name);
  })->check(CLI::IsMember(tools::kModelSizeNames));
  add("--language", "The language for OCR", "auto",
      [&](const std::string& name) { options.recognition.language = canonical_language(name); });
  command.add_option("--password", options.password, "For a locked file")->envname("BIFOLIO_PASSWORD");
}

}  // namespace bifolio::cli
