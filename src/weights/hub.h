// Gets a pinned file from the Hugging Face hub, under the same variables as the hub's own client.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>

#include "weights/catalogue.h"

namespace bifolio::weights {

// True when the file at `path` is exactly the pinned one.
bool is_intact(const std::filesystem::path& path, const RemoteFile& file);

// Makes `target` the pinned file, unless it is so already. An interrupted download is resumed, and of two
// processes that want the same file, one fetches it while the other waits.
void fetch(const Model& model, const RemoteFile& file, const std::filesystem::path& target,
           const std::function<void(std::uint64_t bytes_done)>& progress, const std::stop_token& stop);

}  // namespace bifolio::weights
