#include "vision/models.h"

#include <algorithm>

#include <yaml-cpp/yaml.h>

namespace bifolio::vision {
namespace {

std::vector<std::string> read_alphabet(const std::filesystem::path& configuration) {
  try {
    return YAML::LoadFile(configuration)["PostProcess"]["character_dict"].as<std::vector<std::string>>();
  } catch (const YAML::Exception&) {
    fail_as_damaged(configuration, "it holds no character_dict");
  }
}

}  // namespace

Models::Models(OcrSettings settings, ModelLocator locate)
    : settings_(std::move(settings)), locate_(std::move(locate)), pool_(std::max(1, settings_.threads)) {}

const std::filesystem::path& Models::folder(const std::string& name) {
  return folders_.get(name, [&] { return locate_(name); });
}

std::filesystem::path Models::configuration(const std::string& name) {
  return folder(name) / "inference.yml";
}

Network& Models::network(const std::string& name, const NetworkOptions& options) {
  return *networks_.get(name,
                        [&] { return load_network(folder(name) / "inference.onnx", options, settings_); });
}

Network& Models::built_in(const std::string& name, std::span<const unsigned char> bytes) {
  return *networks_.get(name, [&] { return load_network(bytes, {}, settings_); });
}

const Recognizer& Models::recognizer(const std::string& name) {
  return recognizers_.get(name, [&] {
    return Recognizer(name, network(name, {.logits = true}), read_alphabet(configuration(name)), pool_,
                      settings_.gpu.has_value());
  });
}

}  // namespace bifolio::vision
