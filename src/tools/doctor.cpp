#include "tools/doctor.h"

#include <algorithm>

#include <fmt/ranges.h>
#include <unistd.h>

#include "engine/engine.h"
#include "engine/workers/confine.h"
#include "model/error.h"
#include "model/limits.h"
#include "tools/models.h"
#include "weights/store.h"

namespace bifolio::tools {
namespace {

using enum Finding::Status;

constexpr std::string_view kSampleText = "Bifolio reads 1234";

// PDFium rebuilds the missing table of offsets.
input::Source sample_pdf() {
  const std::string drawing = fmt::format("BT /F 18 Tf 30 100 Td ({}) Tj ET", kSampleText);
  return input::make_source("sample.pdf", fmt::format(R"(%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R
  /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {}>> stream
{}
endstream endobj
trailer <</Root 1 0 R>>
)",
                                                      drawing.size(), drawing));
}

Finding try_reading(std::string subject, engine::Settings settings, const input::Source& source,
                    engine::OcrMode ocr) {
  settings.memory_cache = settings.disk_cache = false;
  try {
    const auto document = engine::Engine(std::move(settings)).read(source, {.ocr = ocr});
    const std::vector<Block>& blocks = document->pages.at(0).blocks;
    if (!blocks.empty() && blocks[0].text.plain == kSampleText)
      return {std::move(subject), ok, "reads a sample"};
    return {std::move(subject), problem, "misreads a sample. Install Bifolio again."};
  } catch (const Error& error) {
    return {std::move(subject), problem, error.what()};
  }
}

Finding examine_cpu(const engine::Settings& settings) {
  Finding finding{"CPU", ok, fmt::format("{} cores", settings.jobs)};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) finding.detail += ", AVX2";
  if (__builtin_cpu_supports("avx512vnni") || __builtin_cpu_supports("avxvnni")) finding.detail += ", VNNI";
  if (__builtin_cpu_supports("avx512bf16")) finding.detail += ", BF16";
  if (!__builtin_cpu_supports("avx2")) {
    finding.status = note;
    finding.detail +=
        " without AVX2, so OCR is slow. In a virtual machine, pass the host's CPU type through.";
  }
#endif
  return finding;
}

Finding examine_models(const engine::Settings& settings) {
  std::vector<std::string> missing = models_needed(settings.ocr, ModelSize::mobile, {});
  std::erase_if(
      missing, [](const std::string& name) { return weights::presence(name) != weights::Presence::missing; });
  if (missing.empty()) return {"Models", ok, weights::folder()};
  return {
      "Models", note,
      fmt::format("{} lacks {}. Run `bifolio models pull`, or set BIFOLIO_MODELS to a folder that has them.",
                  weights::folder().string(), fmt::join(missing, ", "))};
}

Finding examine_libreoffice(const engine::Settings& settings) {
  const input::Source rtf = input::make_source("sample.rtf", fmt::format(R"({{\rtf1 {}\par}})", kSampleText));
  Finding finding = try_reading("LibreOffice", settings, rtf, engine::OcrMode::off);
  if (finding.status == problem) finding.status = note;
  return finding;
}

Finding examine_sandbox() {
  if (engine::can_forbid_network()) return {"Sandbox", ok, "workers cannot reach the network"};
  return {"Sandbox", note,
          "workers can reach the network, as this system gives them no seccomp filter. For untrusted files, "
          "allow seccomp on Linux, or run Bifolio without a network."};
}

Finding examine_cache() {
  const std::filesystem::path folder = input::cache_folder();
  if (!input::make_private_folder(folder) || access(folder.c_str(), W_OK) != 0)
    return {"Cache", note,
            fmt::format("{} cannot be written, so nothing is kept. Set XDG_CACHE_HOME to a folder of yours.",
                        folder.string())};
  std::error_code unknown;
  const auto free = std::filesystem::space(folder, unknown).available;
  if (free < limits::kDiskCacheBytes)
    return {"Cache", note,
            fmt::format("{} has {} MiB free. Make room, or set XDG_CACHE_HOME to another disk.",
                        folder.string(), free / limits::kMebibyte)};
  return {"Cache", ok, folder};
}

}  // namespace

std::vector<Finding> examine(const engine::Settings& settings) {
  const Finding models = examine_models(settings);
  std::vector findings{examine_cpu(settings),
                       try_reading("PDF", settings, sample_pdf(), engine::OcrMode::off), models};
  const char* device = settings.ocr.gpu ? "GPU" : "OCR";
  findings.push_back(models.status == ok ? try_reading(device, settings, sample_pdf(), engine::OcrMode::force)
                                         : Finding{device, note, "not tried until the models are there."});
  if (!settings.ocr.gpu)
    findings.push_back(
        {"GPU", note,
         "not in use. Set OCR_DEVICE=gpu, and BIFOLIO_ONNXRUNTIME to a CUDA build of ONNX Runtime."});
  findings.push_back(examine_libreoffice(settings));
  findings.push_back(examine_sandbox());
  findings.push_back(examine_cache());
  return findings;
}

}  // namespace bifolio::tools
