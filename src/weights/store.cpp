#include "weights/store.h"

#include "input/digest.h"
#include "input/file.h"
#include "model/error.h"
#include "weights/catalogue.h"
#include "weights/hub.h"

namespace bifolio::weights {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNetworkFile = "inference.onnx";
constexpr const char* kConfigurationFile = "inference.yml";

std::string supplied_folder() { return input::environment("BIFOLIO_MODELS"); }

bool has_files(const fs::path& home) {
  std::error_code ignored;
  return fs::exists(home / kNetworkFile, ignored) && fs::exists(home / kConfigurationFile, ignored);
}

[[noreturn]] void fail_to_supply(const std::string& name, std::string_view why) {
  fail(ErrorCode::unavailable,
       "The model {0} is not available. {1}{2} Run `bifolio models pull {0}` with access to huggingface.co, "
       "or "
       "set BIFOLIO_MODELS to a folder that holds {0}/{3} and {4}.",
       name, why, why.ends_with('.') ? "" : ".", kNetworkFile, kConfigurationFile);
}

}  // namespace

fs::path folder() {
  const std::string supplied = supplied_folder();
  return supplied.empty() ? input::cache_folder() / "models" : fs::absolute(supplied);
}

fs::path pull(const std::string& name, const DownloadProgress& progress, const std::stop_token& stop) {
  const Model& model = find_model(name);
  fs::path home = folder() / name;
  const auto report = [&](std::uint64_t done) {
    if (progress) progress(name, done, model.bytes);
  };
  try {
    fetch(model, model.configuration, home / kConfigurationFile, [](std::uint64_t) {}, stop);
    fetch(model, model.network, home / kNetworkFile, report, stop);
  } catch (const std::exception& error) {
    if (as_error(error).code() == ErrorCode::cancelled) throw;
    fail_to_supply(name, error.what());
  }
  return home;
}

fs::path locate(const std::string& name, const DownloadProgress& progress, const std::stop_token& stop) {
  if (supplied_folder().empty()) return pull(name, progress, stop);
  fs::path home = folder() / find_model(name).name;
  if (!has_files(home)) fail_to_supply(name, "It is not in the folder that BIFOLIO_MODELS names.");
  return home;
}

Presence presence(const std::string& name) {
  const Model& model = find_model(name);
  const fs::path home = folder() / name;
  if (!has_files(home)) return Presence::missing;
  const bool pinned = is_intact(home / kNetworkFile, model.network) &&
                      is_intact(home / kConfigurationFile, model.configuration);
  return pinned ? Presence::installed : Presence::differs;
}

std::string fingerprint() {
  const bool supplied = !supplied_folder().empty();
  std::string identity = supplied ? folder().string() : "";
  for (const Model& model : catalogue()) {
    identity += model.network.sha256;
    if (!supplied) continue;
    for (const char* file : {kNetworkFile, kConfigurationFile}) {
      const fs::path path = folder() / model.name / file;
      std::error_code missing;
      identity += fmt::format(" {} {}", fs::file_size(path, missing),
                              fs::last_write_time(path, missing).time_since_epoch().count());
    }
  }
  return input::sha256(identity);
}

}  // namespace bifolio::weights
