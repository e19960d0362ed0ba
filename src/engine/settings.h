#pragma once

#include <string>
#include <vector>

#include "model/limits.h"
#include "model/ocr_options.h"

namespace bifolio::engine {

struct Settings {
  int jobs = 1;
  std::chrono::seconds page_time = limits::kPageTime;
  bool memory_cache = true;
  bool disk_cache = true;
  bool files_are_restricted = false;    // Callers may not read every file that this process can.
  bool may_convert_unconfined = false;  // Even then, on a system that cannot confine LibreOffice.
  OcrSettings ocr;
  std::string vlm_url, vlm_model, vlm_key;  // An OpenAI-compatible server that turns charts into tables.
  std::vector<std::string> notices;  // Where a variable asked for something, and got the nearest thing.
};

// A variable that configures Bifolio, without the blanks around it; empty when it is unset.
std::string variable(const char* name);

// Reads the OCR_* and BIFOLIO_* variables. A misspelt value fails with `bad_argument`.
Settings settings_from_environment();

// Differs between settings that can give different results.
std::string fingerprint(const Settings& settings);

}  // namespace bifolio::engine
