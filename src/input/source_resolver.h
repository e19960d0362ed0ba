// Every source that a caller names comes through here.
#pragma once

#include <filesystem>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "input/source.h"

namespace bifolio::input {

// The default is the strictest: a server that strangers reach.
struct Policy {
  bool any_file = false;  // Whatever the user can read. `allowed_folders` narrows it.
  std::vector<std::filesystem::path> allowed_folders;
  bool any_address = false;  // Private and loopback addresses too.
  std::vector<std::string> allowed_hosts;
  bool standard_input = false;
  std::map<std::string, Source, std::less<>> attachments;  // Files that came with a request, by name.
};

struct FolderEntry {
  std::filesystem::path path;
  std::filesystem::path relative;  // To the folder that was listed.
  std::string skipped;             // Why it cannot be opened; empty for an ordinary file.
};

// Compares whole components, so that /srv/share-secret is not inside /srv/share.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

// What `Source::name` will be, known without opening the source.
std::string display_name(std::string_view source);

class SourceResolver {
 public:
  explicit SourceResolver(Policy policy);

  // Takes a path, "-", an http, https or file URL, a data URI or base64.
  Source open(std::string_view source, const std::stop_token& stop = {}) const;

  // True for a folder that the policy allows.
  bool is_folder(std::string_view source) const;

  // The files below a folder, sorted, without hidden ones. Links to folders are not followed.
  std::vector<FolderEntry> list(std::string_view folder) const;

 private:
  std::filesystem::path admit(const std::filesystem::path& path) const;
  Source open_file(const std::filesystem::path& path) const;
  Source download(const std::string& url, const std::stop_token& stop) const;

  Policy policy_;
};

}  // namespace bifolio::input
