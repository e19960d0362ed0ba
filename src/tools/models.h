#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace bifolio::tools {

// A table of the catalogue: what each model is for, its size, and whether it is installed.
std::string list_models();

// The models that reading with these settings may need. The language "auto" stands for every script.
std::vector<std::string> models_needed(const OcrSettings& settings, ModelSize size,
                                       std::span<const std::string> languages);

// Downloads the model unless it is installed, and returns its folder.
std::string pull_model(const std::string& name, const engine::Control& control);

}  // namespace bifolio::tools
