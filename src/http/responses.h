#pragma once

#include <string_view>

#include "http/message.h"
#include "model/error.h"
#include "tools/json.h"

namespace bifolio::http {

Response json_response(const tools::Json& body, int status = 200);

// Every route fails as NextPDF Connect's do, with {code, message}.
Response error_response(int status, std::string_view code, std::string_view message);
Response error_response(const Error& error);

}  // namespace bifolio::http
