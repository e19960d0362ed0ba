#include "model/ocr_models.h"

#include "model/language.h"

namespace bifolio {

OcrModels ocr_models(const OcrSettings& settings, const OcrOptions& options) {
  const bool v6 = settings.version == OcrVersion::v6, server = options.model == ModelSize::server;
  const std::string family =
      v6 ? (server ? "PP-OCRv6_medium" : "PP-OCRv6_small") : (server ? "PP-OCRv5_server" : "PP-OCRv5_mobile");
  OcrModels models{settings.detector.empty() ? family + "_det" : settings.detector,
                   settings.recognizer.empty() ? family + "_rec" : settings.recognizer};
  // The main recogniser of v6 knows the accented letters too, and reads them better.
  const auto needs_own = [&](const Language& language) {
    return !language.recognizer.empty() && !(v6 && language.code == "latin");
  };
  if (options.language == kAutomaticLanguage) {
    for (const Language& language : languages()) {
      if (needs_own(language)) models.scripts.emplace_back(language.recognizer);
    }
  } else if (const Language& language = find_language(options.language); needs_own(language)) {
    models.recognizer = language.recognizer;
  }
  return models;
}

}  // namespace bifolio
