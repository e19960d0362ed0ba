#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bifolio::http {

struct FormPart {
  std::string name;
  std::string file_name;  // Empty for a plain field.
  std::string content;
};

// The body stays on the wire until it is asked for, so refusing a request costs no memory.
struct Request {
  std::string method, path, peer;
  std::map<std::string, std::string, std::less<>> headers;  // With lower-case names.
  std::map<std::string, std::string> query;
  std::optional<std::size_t> length;  // Of the body, where it is declared.
  std::function<std::string()> read_body;
  std::function<std::vector<FormPart>()> read_form;  // Set only for a multipart body.
  std::function<bool()> has_left;                    // Whether the client has closed the connection.

  std::optional<std::string> header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
  }
};

using Write = std::function<void(std::string_view bytes)>;

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
  std::map<std::string, std::string> headers;
  std::function<void(const Write&)> stream;  // Makes the body after the head has been sent.
};

}  // namespace bifolio::http
