#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "model/error.h"
#include "model/ocr_options.h"
#include "vision/lazy_map.h"
#include "vision/network.h"
#include "vision/recognizer.h"
#include "vision/thread_pool.h"

namespace bifolio::vision {

// Gives the folder that holds a catalogue model's inference.onnx and inference.yml, fetching them if need
// be, or fails with `unavailable`. Any thread may call it.
using ModelLocator = std::function<std::filesystem::path(const std::string& name)>;

// One copy of each catalogue model, loaded on first need, or else a failure with `unavailable`. Any number
// of threads may share it.
class Models {
 public:
  Models(OcrSettings settings, ModelLocator locate);

  // The options of the first call for a name hold.
  Network& network(const std::string& name, const NetworkOptions& options = {});
  Network& built_in(const std::string& name, std::span<const unsigned char> bytes);
  const Recognizer& recognizer(const std::string& name);
  std::filesystem::path configuration(const std::string& name);  // Its inference.yml.

  const OcrSettings& settings() const { return settings_; }
  ThreadPool& pool() { return pool_; }

 private:
  const std::filesystem::path& folder(const std::string& name);

  OcrSettings settings_;
  ModelLocator locate_;
  ThreadPool pool_;
  LazyMap<std::filesystem::path> folders_;
  LazyMap<std::unique_ptr<Network>> networks_;
  LazyMap<Recognizer> recognizers_;
};

}  // namespace bifolio::vision
