// The client of a NextPDF Connect server, or of another Bifolio.
#pragma once

#include <span>
#include <string>

#include "tools/nextpdf/connect.h"

namespace bifolio::tools::nextpdf {

struct Remote {
  std::string base_url, api_key;
};

// Uploads the files. A success comes back in the form that `answer_locally` gives; a failure may also have
// `retry_after`.
Answer answer_remotely(const Remote& remote, const Endpoint& endpoint, std::span<const input::Source> files,
                       const Json& request, const std::stop_token& stop);

// Fails unless the server can be reached and takes the key.
void check_remote(const Remote& remote, const std::stop_token& stop);

}  // namespace bifolio::tools::nextpdf
