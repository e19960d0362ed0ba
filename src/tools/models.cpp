#include "tools/models.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/language.h"
#include "model/ocr_models.h"
#include "weights/catalogue.h"
#include "weights/store.h"

namespace bifolio::tools {
namespace {

constexpr double kMegabyte = 1e6;

std::string_view name_of(weights::Presence presence) {
  using enum weights::Presence;
  return presence == installed ? "installed" : presence == differs ? "differs" : "missing";
}

}  // namespace

std::string list_models() {
  constexpr std::string_view kRow = "{:<32}{:>6}  {:<11}{}\n";
  std::string table = fmt::format(kRow, "Model", "MB", "State", "Purpose");
  for (const weights::Model& model : weights::catalogue()) {
    table += fmt::format(kRow, model.name, fmt::format("{:.1f}", model.bytes / kMegabyte),
                         name_of(weights::presence(std::string(model.name))), model.purpose);
  }
  return table + fmt::format("\nFolder: {}\n", weights::folder().string());
}

std::vector<std::string> models_needed(const OcrSettings& settings, ModelSize size,
                                       std::span<const std::string> languages) {
  const OcrModels main = ocr_models(settings, {size});
  std::vector<std::string> names{main.detector, main.recognizer, "seal_PP-OCRv4_det"};
  if (size == ModelSize::server || settings.full_layout) {
    names.insert(names.end(), {"PP-DocLayoutV3", "PP-FormulaNet_plus-M"});
  }
  for (const std::string& language : languages) {
    OcrModels own = ocr_models(settings, {size, canonical_language(language)});
    own.scripts.push_back(own.recognizer);
    for (const std::string& name : own.scripts) {
      if (!std::ranges::contains(names, name)) names.push_back(name);
    }
  }
  return names;
}

std::string pull_model(const std::string& name, const engine::Control& control) {
  const auto report = [&](std::string_view model, std::uint64_t done, std::uint64_t total) {
    if (control.progress)
      control.progress({done / kMegabyte, total / kMegabyte, fmt::format("MB of {}", model)});
  };
  return weights::pull(name, report, control.stop).string();
}

}  // namespace bifolio::tools
