#pragma once

#include <CLI/CLI.hpp>

#include "engine/engine.h"

namespace bifolio::cli {

// Adds --ocr, --model, --language and --password, which fill in `options`.
void add_reading_options(CLI::App& command, engine::ReadOptions& options);

}  // namespace bifolio::cli
