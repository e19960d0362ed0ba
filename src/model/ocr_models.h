// Which catalogue models read a document, given what the operator and the caller chose.
#pragma once

#include <string>
#include <vector>

#include "model/ocr_options.h"

namespace bifolio {

struct OcrModels {
  std::string detector, recognizer;
  std::vector<std::string> scripts;  // The recognisers to try, in order, on lines that the first cannot read.
};

OcrModels ocr_models(const OcrSettings& settings, const OcrOptions& options);

}  // namespace bifolio
