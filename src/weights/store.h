#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

namespace bifolio::weights {

using DownloadProgress = std::function<void(std::string_view model, std::uint64_t done, std::uint64_t total)>;

// The folder that holds a catalogue model's inference.onnx and inference.yml. When BIFOLIO_MODELS is set it
// is the one there, and nothing is fetched; otherwise it is a checked download. Fails with `unavailable`,
// saying why and naming both ways to supply it.
std::filesystem::path locate(const std::string& name, const DownloadProgress& progress = {},
                             const std::stop_token& stop = {});

// Downloads the model into `folder()`, unless the pinned files are there already.
std::filesystem::path pull(const std::string& name, const DownloadProgress& progress = {},
                           const std::stop_token& stop = {});

// Where models are kept: BIFOLIO_MODELS, or else a folder in the user's cache.
std::filesystem::path folder();

enum class Presence : std::uint8_t { missing, installed, differs };

// `differs`: the files are there, but are not the pinned ones.
Presence presence(const std::string& name);

// Changes whenever `locate` would give different weights, so that cached results can depend on it.
std::string fingerprint();

}  // namespace bifolio::weights
