#pragma once

#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "tools/nextpdf/remote.h"

namespace bifolio::cli {

// Whether NextPDF's tools and commands call a Connect server. The options may stand before the command or
// after it.
class RemoteOptions {
 public:
  void add_to(CLI::App& app);

  // Only an option turns uploads on: a variable left in an old configuration does not.
  std::optional<tools::nextpdf::Remote> remote() const;

 private:
  bool remote_ = false;
  std::string base_url_, api_key_;
};

}  // namespace bifolio::cli
