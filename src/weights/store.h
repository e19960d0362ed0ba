#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

namespace bifolio::weights {

using DownloadProgress = std::function<void(std::string_view model, std::uint64_t done, std::uint64_t total)>;

// The folder that holds a catalogue model's inference.onnx and inference.yml: the one under BIFOLIO_MODELS,
// or else a checked download. Fails with `unavailable`, saying why and naming both ways to supply it.
std::filesystem::path locate(const std::string& name, const DownloadProgress& progress = {},
                             const std::stop_token& stop = {});

// Changes whenever `locate` would give different weights, so that cached results can depend on it.
std::string fingerprint();

}  // namespace bifolio::weights
