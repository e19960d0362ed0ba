#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace bifolio {

enum class ModelSize : std::uint8_t { mobile, server };
enum class OcrVersion : std::uint8_t { v5, v6 };
enum class Runtime : std::uint8_t { openvino, onnxruntime };

// What the operator chooses, once for a process.
struct OcrSettings {
  OcrVersion version = OcrVersion::v6;
  Runtime runtime = Runtime::openvino;
  std::optional<int> gpu;
  std::string detector, recognizer;  // Catalogue names that override the choice by version and size.
  int max_image_side = 0;            // Detection sees a picture no larger than this; 0 leaves it to Bifolio.
  bool full_layout = false;          // Run the layout and formula models whatever the model size.
  int threads = 1;
  std::string compiled_models;  // A folder for compiled networks; empty keeps none.
};

// What a caller chooses, for each document.
struct OcrOptions {
  ModelSize model = ModelSize::mobile;
  std::string language = "auto";  // "auto", or a canonical code from model/language.h.
};

}  // namespace bifolio
