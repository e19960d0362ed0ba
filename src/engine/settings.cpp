#include "engine/settings.h"

#include <algorithm>
#include <charconv>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sched.h>
#include <unistd.h>

#include "input/file.h"
#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::engine {
namespace {

std::optional<int> whole_number(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<int> number_in(const char* name, std::string_view unit) {
  const std::string given = variable(name);
  const std::optional<int> number = whole_number(given);
  if (!number && !given.empty())
    fail(ErrorCode::bad_argument, "{} is \"{}\"; it must be a whole number of {}", name, given, unit);
  return number;
}

// The variable in lower case, or the first choice when it is unset.
std::string choice(const char* name, std::initializer_list<std::string_view> choices) {
  const std::string given = variable(name);
  for (const std::string_view allowed : choices)
    if (given.empty() || lower_case(given) == lower_case(allowed)) return lower_case(allowed);
  fail(ErrorCode::bad_argument, "{} is \"{}\"; it must be one of {}", name, given, fmt::join(choices, ", "));
}

std::optional<int> gpu_from_environment() {
  const std::string device = lower_case(variable("OCR_DEVICE"));
  if (device.empty() || device == "cpu") return std::nullopt;
  if (device == "gpu") return 0;
  if (device.starts_with("gpu:"))
    if (const auto index = whole_number(std::string_view(device).substr(4)); index >= 0) return index;
  fail(ErrorCode::bad_argument, "OCR_DEVICE is \"{}\"; it must be cpu, gpu or gpu:N", device);
}

// A container sees all of the machine's cores, however few it may use.
int usable_cores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  const input::File limit(open("/sys/fs/cgroup/cpu.max", O_RDONLY | O_CLOEXEC));
  std::array<char, 64> text{};
  if (limit && read(limit.descriptor(), text.data(), text.size() - 1) > 0) {
    const std::string_view line = trimmed(text.data());
    const auto quota = whole_number(line.substr(0, line.find(' ')));
    const auto period = whole_number(line.substr(line.find(' ') + 1));
    if (quota && period > 0) cores = std::min(cores, (*quota + *period - 1) / *period);
  }
#endif
  return std::max(cores, 1);
}

}  // namespace

std::string variable(const char* name) { return std::string(trimmed(input::environment(name))); }

Settings settings_from_environment() {
  Settings settings{.jobs = usable_cores(),
                    .may_convert_unconfined = variable("BIFOLIO_UNCONFINED") == "1",
                    .vlm_url = variable("BIFOLIO_VLM_URL"),
                    .vlm_model = variable("BIFOLIO_VLM_MODEL"),
                    .vlm_key = variable("BIFOLIO_VLM_KEY")};
  if (settings.vlm_model.empty()) settings.vlm_model = "PaddleOCR-VL";
  OcrSettings& ocr = settings.ocr;
  ocr.threads = settings.jobs;
  ocr.compiled_models = input::cache_folder() / "compiled";
  ocr.detector = variable("OCR_DET_MODEL");
  ocr.recognizer = variable("OCR_REC_MODEL");
  ocr.gpu = gpu_from_environment();

  const std::string version = choice("OCR_VERSION", {"PP-OCRv6", "PP-OCRv5", "PP-OCRv4"});
  ocr.version = version == "pp-ocrv6" ? OcrVersion::v6 : OcrVersion::v5;
  if (version == "pp-ocrv4")
    settings.notices.emplace_back("OCR_VERSION=PP-OCRv4 is not available; using PP-OCRv5.");

  const std::string runtime = choice("OCR_ENGINE", {"openvino", "onnxruntime", "paddle"});
  ocr.runtime = runtime == "onnxruntime" || ocr.gpu ? Runtime::onnxruntime : Runtime::openvino;
  if (runtime == "paddle")
    settings.notices.push_back(
        fmt::format("OCR_ENGINE=paddle is not available; running the same models on {}.",
                    ocr.gpu ? "ONNX Runtime" : "OpenVINO"));

  const std::string full = choice("OCR_LAYOUT_FULL", {"0", "false", "no", "1", "true", "yes"});
  ocr.full_layout = full == "1" || full == "true" || full == "yes";

  ocr.max_image_side = std::max(number_in("OCR_MAX_IMAGE_SIDE", "pixels").value_or(0), 0);
  if (const auto seconds = number_in("BIFOLIO_PAGE_SECONDS", "seconds"))
    settings.page_time = std::chrono::seconds(std::max(*seconds, 1));
  return settings;
}

std::string fingerprint(const Settings& settings) {
  const OcrSettings& ocr = settings.ocr;
  return fmt::format("{} {} {} {} {} {} {} {} {}", std::to_underlying(ocr.version),
                     std::to_underlying(ocr.runtime), ocr.gpu.has_value(), ocr.detector, ocr.recognizer,
                     ocr.max_image_side, ocr.full_layout, settings.vlm_url, settings.vlm_model);
}

}  // namespace bifolio::engine
