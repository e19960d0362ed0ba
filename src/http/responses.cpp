#include "http/responses.h"

#include "tools/nextpdf/connect.h"

namespace bifolio::http {

Response json_response(const tools::Json& body, int status) {
  return {status, "application/json", tools::compact(body)};
}

Response error_response(int status, std::string_view code, std::string_view message) {
  return json_response(tools::nextpdf::refusal(status, code, message).body, status);
}

Response error_response(const Error& error) {
  const tools::nextpdf::Answer answer = tools::nextpdf::refusal(error);
  return json_response(answer.body, answer.status);
}

}  // namespace bifolio::http
