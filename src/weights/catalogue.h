// Every model that Bifolio can fetch, pinned by revision and hash.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bifolio::weights {

struct RemoteFile {
  std::string_view path;  // In the repository.
  std::string_view sha256;
};

struct Model {
  std::string_view name;
  std::string_view purpose;
  std::string repository;
  std::string_view revision;
  std::uint64_t bytes = 0;  // Of the network. The configuration is always smaller.
  RemoteFile network, configuration;
};

std::span<const Model> catalogue();

// Fails with `bad_argument`.
const Model& find_model(std::string_view name);

}  // namespace bifolio::weights
