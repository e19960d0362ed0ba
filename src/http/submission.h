// How a request to /v1/read, search, verify, compare or view carries its arguments and its files.
#pragma once

#include <string>
#include <vector>

#include "http/service.h"

namespace bifolio::http {

struct Submission {
  tools::Json arguments;           // Checked.
  input::SourceResolver resolver;  // Also opens the files that came with the request.
};

// The arguments that name a document.
std::vector<std::string> file_parameters(const std::vector<tools::Parameter>& parameters);

// Arguments come in the query and in a JSON object or a multipart form. Any other body is the file itself.
Submission submission_of(RequestContext& context, const std::vector<tools::Parameter>& parameters);

// The request's body, which must be a JSON object.
tools::Json json_body(const Request& request);

}  // namespace bifolio::http
