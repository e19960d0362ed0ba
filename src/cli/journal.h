#pragma once

#include <filesystem>
#include <string>
#include <unordered_set>

#include "input/file.h"

namespace bifolio::cli {

// Remembers, in a hidden file of the output folder, which results are complete, so that a batch can be run
// again or resumed. An entry covers what went in and what came out, so a change to either is noticed.
class Journal {
 public:
  explicit Journal(const std::filesystem::path& folder);

  // `recipe` is everything that the result depends on.
  bool has(const std::string& recipe, const std::filesystem::path& target) const;
  void add(const std::string& recipe, const std::filesystem::path& target) const;

 private:
  input::File file_;
  std::unordered_set<std::string> entries_;
};

}  // namespace bifolio::cli
