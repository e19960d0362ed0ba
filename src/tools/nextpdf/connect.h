// The six operations of NextPDF Connect. The HTTP server offers them, and the tools and commands are written
// on them, so that each can be answered here or by a remote server alike.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/nextpdf/views.h"
#include "tools/printed.h"

namespace bifolio::tools::nextpdf {

enum class Operation { document, text, search, node, tables, diff };

struct Endpoint {
  Operation operation;
  std::string path;
  std::string summary;
  std::vector<std::string> files;  // The keys that hold a file in base64.
  // The other keys. On the wire, the tables' page range is nested as `page_range: {start, end}`.
  std::vector<Parameter> parameters;
  View* view;
};

std::span<const Endpoint> endpoints();
const Endpoint& endpoint_of(Operation operation);

// A response. From status 400 on, the body is {code, message}.
struct Answer {
  int status = 200;
  Json body;

  bool failed() const { return status >= 400; }
};

constexpr std::string_view kNoStructTree = "ast/no-struct-tree";
constexpr std::string_view kBuildTimeout = "ast/build-timeout";

Answer refusal(int status, std::string_view code, std::string_view message);
Answer refusal(const Error& error);

// `request` is checked. Without `heuristics`, a PDF that has no tags is refused.
Answer answer_locally(const Endpoint& endpoint, std::span<const input::Source> files, const Json& request,
                      const Context& context, bool heuristics = true);

// The pages that a request names, and those of them that its `max_pages` admits.
PageIndexes pages_asked(const Json& request);
PageIndexes pages_admitted(const Json& request);
void state_page_cap(Json& body, const Json& request);

}  // namespace bifolio::tools::nextpdf
