// NextPDF Connect's six endpoints.
#include "http/routes.h"
#include "http/submission.h"
#include "input/base64.h"
#include "tools/nextpdf/connect.h"

namespace bifolio::http {
namespace {

using namespace tools::nextpdf;
using tools::Json;

input::Source take_file(Json& body, const std::string& key) {
  const Json data = std::move(body[key]);
  if (!data.is_string()) fail(ErrorCode::bad_argument, "{} is required, as a string of base64", key);
  const std::optional<std::string> bytes = input::from_base64(data.get_ref<const std::string&>());
  if (!bytes) fail(ErrorCode::bad_argument, "{} is not valid base64", key);
  return input::make_source(key, *bytes);
}

// Unknown keys are ignored, since newer clients may send some.
Json request_of(const Endpoint& endpoint, Json body) {
  if (const Json range = body["page_range"]; range.is_object()) {
    body["page_range_start"] = range.value("start", Json());
    body["page_range_end"] = range.value("end", Json());
  } else if (!range.is_null()) {
    fail(ErrorCode::bad_argument, "page_range must be an object with start, end or both");
  }
  Json known = Json::object();
  for (const tools::Parameter& parameter : endpoint.parameters) known[parameter.name] = body[parameter.name];
  return tools::checked(endpoint.parameters, std::move(known));
}

Response handle(const Endpoint& endpoint, RequestContext& context) {
  if (auto refusal = context.admit()) return *refusal;
  // The client has no way to learn of a partial result, so the deadline fails the request.
  const Options& options = context.service.options;
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(options.connect_time);
  Json body = json_body(context.request);
  std::vector<input::Source> files;
  files.reserve(endpoint.files.size());
  for (const std::string& key : endpoint.files) files.push_back(take_file(body, key));
  const Json request = request_of(endpoint, std::move(body));

  const input::SourceResolver closed({});
  const tools::Context tool_context{context.service.engine, closed, context.watch(true, deadline)};
  try {
    const Answer answer = answer_locally(endpoint, files, request, tool_context, options.heuristics);
    return json_response(answer.body, answer.status);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::cancelled || Clock::now() < deadline) throw;
    fail(ErrorCode::timeout, "the document was not read within {} s; ask for fewer pages, or raise --timeout",
         options.connect_time.count());
  }
}

Json body_schema(const Endpoint& endpoint) {
  Json schema = tools::schema_of(endpoint.parameters);
  for (const std::string& key : endpoint.files) {
    schema["properties"][key] = {{"type", "string"}, {"contentEncoding", "base64"}};
    schema["required"].push_back(key);
  }
  if (endpoint.operation == Operation::tables) {
    Json& properties = schema["properties"];
    properties.erase("page_range_start");
    properties.erase("page_range_end");
    properties["page_range"] =
        tools::schema_of({tools::page_parameter("start"), tools::page_parameter("end")});
  }
  return schema;
}

}  // namespace

std::vector<Route> connect_routes() {
  std::vector<Route> routes;
  for (const Endpoint& endpoint : endpoints()) {
    routes.push_back({"POST", endpoint.path, Access::keyed, endpoint.summary,
                      [&endpoint](RequestContext& context) { return handle(endpoint, context); },
                      body_schema(endpoint)});
  }
  return routes;
}

}  // namespace bifolio::http
